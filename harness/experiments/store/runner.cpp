#include "harness/experiments/store/runner.hpp"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>

#include "harness/engines/engine.hpp"
#include "harness/experiments/store/result_folder.hpp"
#include "harness/model/json/documents.hpp"
#include "harness/support/host.hpp"
#include "harness/support/interruption.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

constexpr Duration kTick = std::chrono::milliseconds(250);

std::vector<std::string> child_command(const Config& config, const std::string& file) {
  std::vector<std::string> words = config.arguments();
  words.insert(words.begin(), {program_path(), "run", "--json", file});
  return words;
}

std::string how_it_ended(const ProcessExit& exit) {
  if (exit.stuck_threads) {
    return fmt::format("The run had not ended after {} (--timeout) and was killed.\n{}",
                       format_seconds(exit.elapsed), *exit.stuck_threads);
  }
  if (exit.status) return fmt::format("The run ended with status {}.\n", *exit.status);
  return fmt::format("The run died of signal {} ({}).\n", exit.signal, strsignal(exit.signal));
}

bool exited_with(const ProcessExit& exit, ExitStatus status) {
  return exit.status == static_cast<int>(status);
}

}  // namespace

RunResult Runner::collect_result(const Run& run, const ProcessExit& exit) {
  const Draft& file = run.file;
  std::optional<RunResult> result = load_result(file.path());
  if (result ? result->build != run.build : engine_for(*run.config).was_rebuilt(run.config)) {
    throw UsageError(
        "the program or a plugin was rebuilt meanwhile, and runs of two builds are never mixed");
  }
  if (exited_with(exit, ExitStatus::BadUsage) || exit.status == kCannotExecute) {
    throw UsageError(fmt::format("this run could not be made: {}\n{}", run.config.command(),
                                 trimmed(exit.output)));
  }
  // A run that saved a good result can still crash on its way out.
  if (!result || (result->completed() && !exited_with(exit, exit_status(result->outcome)))) {
    result = blank_result(run.config);
    result->outcome = exit.stuck_threads ? Outcome::Hang : Outcome::Crash;
    result->message = how_it_ended(exit) + exit.output;
    result_writer(file.path())->on_result(*result);
  }
  if (!file.claim_target()) {
    if (std::optional<RunResult> earlier = finished_result(file.target())) return *earlier;
    std::filesystem::rename(file.path(), file.target());
  }
  result->cycles_file = file.target();
  return *result;
}

Runner::Run::Run(const Config& chosen, std::string result_file, OnResult callback)
    : config(chosen),
      build(engine_for(*config).build(config)),
      file(std::move(result_file)),
      on_result(std::move(callback)),
      process(child_command(config, file.path()), config->timeout) {}

void Runner::start(const Config& config, std::string file, OnResult on_result) {
  await_room(config);
  if (!interruption()) runs_.emplace_back(config, std::move(file), std::move(on_result));
}

void Runner::await_room(const Config& config) {
  while (!has_room(config) && finish_one()) {
  }
}

bool Runner::has_room(const Config& config) const {
  if (runs_.empty()) return true;
  Bytes heaps = config->heap / config->scale;
  for (const Run& run : runs_) heaps += run.config->heap / run.config->scale;
  return engine_for(*config).is_exact() && engine_for(*runs_.front().config).is_exact() &&
         runs_.size() < config->jobs && heaps <= host_memory() / 2;
}

bool Runner::finish_one() {
  while (!runs_.empty() && !interruption()) {
    std::vector<const ChildProcess*> waiting;
    for (auto run = runs_.begin(); run != runs_.end(); ++run) {
      const std::optional<ProcessExit> exit = run->process.check();
      if (!exit) {
        waiting.push_back(&run->process);
        continue;
      }
      // A scheduler signals the children too, and that is no crash of theirs.
      if (interruption()) break;
      RunResult result = collect_result(*run, *exit);
      result.seconds = exit->elapsed;
      const OnResult on_result = std::move(run->on_result);
      runs_.erase(run);
      on_result(std::move(result));
      return true;
    }
    if (on_tick_) on_tick_();
    ChildProcess::await_any(waiting, kTick);
  }
  runs_.clear();
  return false;
}

void Runner::finish_all() {
  while (finish_one()) {
  }
}

}  // namespace evaclab
