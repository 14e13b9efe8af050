#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/commands/commands.hpp"
#include "harness/driver/driver.hpp"
#include "harness/option_groups/groups.hpp"
#include "harness/options/build.hpp"
#include "harness/options/host.hpp"
#include "harness/results/result.hpp"
#include "harness/results/summary.hpp"
#include "harness/run/interruption.hpp"
#include "harness/run/recorder.hpp"
#include "harness/run/shortage.hpp"
#include "harness/run/status_line.hpp"
#include "harness/run/watchdog.hpp"
#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

/// A closed loop gives its requests the times that the workload's own rate would.
double logical_rate(const Config& config) {
  const double rate = config.workload().default_rate(config.parameters());
  return rate > 0 ? rate : 1000;
}

RunPlan plan_of(const Config& config) {
  const HeapSettings heap = heap_settings(config);
  const auto rate = config.get<double>("rate");
  return {.machine = {.cores = static_cast<unsigned>(config.get<std::uint64_t>("cores")),
                      .seed = heap.seed,
                      .explore = config.get<bool>("explore")},
          .heap = heap,
          .policies = [&config] { return policies_for(config); },
          .workload = config.workload(),
          .parameters = config.parameters(),
          .context = {.heap = heap.size,
                      .region_size = heap.region_size,
                      .threads = static_cast<unsigned>(config.get<std::uint64_t>("threads")),
                      .seed = heap.seed,
                      .rate = rate > 0 ? rate : logical_rate(config)},
          .load = {.open_loop = rate > 0,
                   .warmup = config.find<Duration>("warmup"),
                   .duration = config.find<Duration>("duration"),
                   .ops = config.find<std::uint64_t>("ops")}};
}

bool promotes(const Config& config) {
  return config.get<Mode>("mode") == Mode::Generational &&
         Age(config.get<std::uint64_t>("min-tenuring-age")) != kNeverTenure;
}

/// The simulator is the same program built on the other platform.
[[noreturn]] void become_simulator(const Config& config) {
  std::vector<std::string> words = config.arguments();
  const std::string simulator =
      std::filesystem::path(program_path()).replace_filename("evaclab-sim");
  words.insert(words.begin(), {simulator, "run"});
  for (const Option& option : all_options()) {
    if (option.role == Role::Run || !option.applies_to(Command::Run)) continue;
    for (const std::string& text : config.all(option.name)) append_argument(words, option, text);
  }
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(simulator.c_str(), pointers.data());
  throw UsageError("--simulate needs '" + simulator + "': " + std::strerror(errno));
}

/// One run and all its outputs.
class RunSession {
 public:
  explicit RunSession(const Config& config)
      : config_(config),
        build_(build_of(config)),
        settling_(promotes(config)),
        recorder_(open_listeners(), config.workload().operations.size(),
                  [this](std::string_view what) {
                    exit_if_host_fell_short();
                    watchdog_->abandon(Outcome::Corrupt, std::string(what));
                  }) {}

  ExitStatus run() {
    // The logs are open by now.
    require_spare_descriptors();
    watchdog_.emplace(config_.get<Duration>("watchdog"),
                      [this](const Conclusion& conclusion) { return conclude(conclusion); });
    const Conclusion conclusion = drive(plan_of(config_), recorder_, settling_, *watchdog_);
    watchdog_.reset();
    return conclude(conclusion);
  }

 private:
  std::vector<RunListener*> open_listeners() {
    if (isatty(STDERR_FILENO) != 0) outputs_.push_back(status_line());
    for (const auto open : {report_listeners, table_listeners}) {
      std::ranges::move(open(config_), std::back_inserter(outputs_));
    }
    std::vector<RunListener*> listeners = {&measurements_, &events_};
    if (!config_.value("warmup")) listeners.push_back(&settling_);
    if (config_.given("json")) listeners.push_back(&cycles_.emplace(measurements_));
    for (const auto& output : outputs_) listeners.push_back(output.get());
    return listeners;
  }

  ExitStatus conclude(const Conclusion& conclusion) {
    recorder_.finish();
    Json result = make_result(config_, {conclusion, measurements_, recorder_.requests().totals(),
                                        events_, settling_.end(), build_});
    recorder_.publish(result);
    if (cycles_) attempt([&] { write_result(config_.get<std::string>("json"), result, *cycles_); });

    const Outcome outcome = outcome_of(result);
    if (!writes_to_stdout(config_)) {
      attempt([&] { write_whole_file("-", run_summary(result)); });
    } else if (outcome != Outcome::Ok) {
      warn(std::string(name_of(outcome)) + ": " + result.value("message", "the result is partial") +
           "\nreplay with: " + config_.command());
    }
    if (outcome == Outcome::Interrupted) return interruption().value();
    const bool complete = !lost_output_ && !recorder_.lost_output();
    return outcome == Outcome::Ok && !complete ? ExitStatus::BadUsage : exit_status(outcome);
  }

  /// One output that fails must not cost the others.
  void attempt(const std::function<void()>& write) {
    try {
      write();
    } catch (const UsageError& error) {
      warn(error.what());
      lost_output_ = true;
    }
  }

  const Config& config_;
  /// Taken beforehand, since a plugin may be rebuilt during the run.
  std::string build_;
  Measurements measurements_;
  EventHash events_;
  Settling settling_;
  std::optional<CycleSpool> cycles_;
  RunListeners outputs_;
  bool lost_output_ = false;
  Recorder recorder_;
  std::optional<Watchdog> watchdog_;
};

}  // namespace

ExitStatus run_command(const Invocation& invocation) {
  const Scenario scenario = invocation.scenario();
  const Config config(scenario.choices);
  refuse_idle_options({&config, 1});
  check_memory(config);
  check_outputs(config);
  if (config.given("vary")) {
    warn("this is one run, with nothing varied; for the experiment, use: evaclab compare " +
         scenario.name);
  }
  if (config.get<bool>("simulate") != built_for_simulation()) {
    if (built_for_simulation()) throw UsageError("this executable can only simulate");
    become_simulator(config);
  }
  // Threads inherit this. The default of 50 us would be most of a short request's latency.
  prctl(PR_SET_TIMERSLACK, 1000UL);
  catch_interruptions();
  catch_shortages();
  try {
    return RunSession(config).run();
  } catch (...) {
    exit_if_host_fell_short();
    throw;
  }
}

}  // namespace evaclab
