#include "harness/children/runner.hpp"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/children/result_folder.hpp"
#include "harness/documents/saved.hpp"
#include "harness/options/build.hpp"
#include "harness/options/host.hpp"
#include "harness/run/interruption.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

constexpr Duration kTick = std::chrono::milliseconds(250);
constexpr const char* kRebuilt =
    "the program or a plugin was rebuilt meanwhile, and runs of two builds are never mixed";

std::vector<std::string> child_command(const Config& config, const std::string& file) {
  std::vector<std::string> words = config.arguments();
  words.insert(words.begin(), {installed_program(), "run", "--json", file});
  return words;
}

std::string how_it_ended(const ProcessExit& exit) {
  if (exit.stuck_threads) {
    return fmt::format("The run had not ended after {} (--timeout) and was killed.\n{}",
                       format_seconds(to_seconds(exit.elapsed)), *exit.stuck_threads);
  }
  if (exit.status) return fmt::format("The run ended with status {}.\n", *exit.status);
  return fmt::format("The run died of signal {} ({}).\n", exit.signal, strsignal(exit.signal));
}

/// For a run that could not speak for itself.
Json result_of_sudden_end(const Config& config, const ProcessExit& exit) {
  return {{"schema", 1},
          {"version", program_version()},
          {"build", build_of(config)},
          {"command", config.command()},
          {"outcome", name_of(exit.stuck_threads ? Outcome::Hang : Outcome::Crash)},
          {"message", how_it_ended(exit) + exit.output},
          {"simulated", config.get<bool>("simulate")},
          {"config", config.to_json()},
          {"machine", host_description()},
          {"metrics", Json::object()},
          {"cycles", Json::array()}};
}

/// A run that saved a good result can still crash on its way out.
bool tells_the_whole_story(const Json& result, const ProcessExit& exit) {
  return !completed(result) || exit.status == static_cast<int>(exit_status(saved_outcome(result)));
}

}  // namespace

void require_same_build(const Config& config) {
  if (was_rebuilt(config)) throw UsageError(kRebuilt);
}

Json Runner::collect_result(const Run& run, const ProcessExit& exit) {
  const Draft& file = run.file;
  std::optional<Json> result;
  if (std::filesystem::exists(file.path())) result = load_result(file.path());
  if (result && result->value("build", "") != run.build) throw UsageError(kRebuilt);
  if (!result) require_same_build(run.config);
  if (exit.status == static_cast<int>(ExitStatus::BadUsage) || exit.status == kCannotExecute) {
    throw UsageError(fmt::format("this run could not be made: {}\n{}", run.config.command(),
                                 trimmed(exit.output)));
  }
  if (!result || !tells_the_whole_story(*result, exit)) {
    write_whole_file(file.path(), to_text(result_of_sudden_end(run.config, exit)));
    result = load_result(file.path());
  }
  if (!file.claim_target()) {
    if (std::optional<Json> earlier = finished_result(file.target())) return *earlier;
    std::filesystem::rename(file.path(), file.target());
  }
  (*result)[kSourceKey] = file.target();
  return *result;
}

Runner::Run::Run(const Config& chosen, std::string result_file, OnResult callback)
    : config(chosen),
      build(build_of(config)),
      file(std::move(result_file)),
      on_result(std::move(callback)),
      process(child_command(config, file.path()), config.get<Duration>("timeout")) {}

void Runner::start(const Config& config, std::string file, OnResult on_result) {
  await_room(config);
  if (interruption()) return;
  runs_.emplace_back(config, std::move(file), std::move(on_result));
}

void Runner::await_room(const Config& config) {
  while (!has_room(config) && finish_one()) {
  }
}

bool Runner::has_room(const Config& config) const {
  if (runs_.empty()) return true;
  auto heaps = config.get<Bytes>("heap");
  for (const Run& run : runs_) heaps += run.config.get<Bytes>("heap");
  return config.get<bool>("simulate") && runs_.front().config.get<bool>("simulate") &&
         runs_.size() < config.get<std::uint64_t>("jobs") && heaps <= host_memory() / 2;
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
      Json result = collect_result(*run, *exit);
      result["seconds"] = to_seconds(exit->elapsed);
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
