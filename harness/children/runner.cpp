#include "harness/children/runner.hpp"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/documents/saved.hpp"
#include "harness/options/host.hpp"
#include "harness/run/interruption.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"
#include "harness/text/strings.hpp"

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
                       format_seconds(to_seconds(exit.elapsed)), *exit.stuck_threads);
  }
  if (exit.status) return fmt::format("The run ended with status {}.\n", *exit.status);
  return fmt::format("The run died of signal {} ({}).\n", exit.signal, strsignal(exit.signal));
}

/// For a run that could not speak for itself.
Json result_of_sudden_end(const Config& config, const ProcessExit& exit) {
  return {{"schema", 1},
          {"version", program_version()},
          {"command", config.command()},
          {"outcome", name_of(exit.stuck_threads ? Outcome::Hang : Outcome::Crash)},
          {"message", how_it_ended(exit) + exit.output},
          {"simulated", config.get<bool>("simulate")},
          {"config", config.to_json()},
          {"machine", host_description()},
          {"metrics", Json::object()},
          {"cycles", Json::array()}};
}

Json collect_result(const Config& config, const std::string& file, const ProcessExit& exit) {
  if (exit.status == static_cast<int>(ExitStatus::BadUsage)) {
    throw UsageError(
        fmt::format("this run could not be made: {}\n{}", config.command(), trimmed(exit.output)));
  }
  if (std::filesystem::exists(file)) {
    Json result = load_result(file);
    // A run that saved a good result can still crash on its way out.
    const bool left_as_it_said =
        exit.status == static_cast<int>(exit_status(saved_outcome(result)));
    if (!completed(result) || left_as_it_said) return result;
  }
  write_whole_file(file, to_text(result_of_sudden_end(config, exit)));
  return load_result(file);
}

}  // namespace

Runner::Run::Run(const Config& chosen, std::string result_file, OnResult callback)
    : config(chosen),
      file(std::move(result_file)),
      on_result(std::move(callback)),
      process(child_command(config, file), config.get<Duration>("timeout")) {}

void Runner::start(const Config& config, std::string file, OnResult on_result) {
  await_room(config);
  if (interruption()) return;
  std::filesystem::remove(file);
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
      Json result = collect_result(run->config, run->file, *exit);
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
