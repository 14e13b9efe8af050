#include "harness/experiments/soak/examiner.hpp"

#include <algorithm>
#include <filesystem>

#include "harness/engines/engine.hpp"
#include "harness/experiments/soak/drift.hpp"
#include "harness/experiments/store/runner.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"
#include "harness/support/interruption.hpp"
#include "harness/support/progress.hpp"

namespace evaclab {
namespace {

constexpr double kLeastConfirmation = 3;
/// A load may take this much of its own schedule to fill its queues and caches, and then show it.
constexpr Duration kSettledSchedule = std::chrono::seconds(6);
constexpr Duration kLongestSettling = std::chrono::seconds(30);
constexpr Duration kShortestShrunkRun = std::chrono::milliseconds(10);

/// The same load but for one option. Absent if that is no legal run.
std::optional<Config> changed(const Config& config, OptionRef option, const Value& value) {
  try {
    // The default would follow the number of mutators.
    return config.with(&Settings::gc_threads, std::uint64_t{config->gc_threads})
        .with(option, value);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::optional<Config> with_length_times(const Config& config, double factor) {
  if (config->ops)
    return changed(config, &Settings::ops,
                   static_cast<std::uint64_t>(static_cast<double>(*config->ops) * factor));
  const auto length = std::chrono::floor<std::chrono::milliseconds>(*config->duration * factor);
  if (factor < 1 && length < kShortestShrunkRun) return std::nullopt;
  return changed(config, &Settings::duration, Duration(length));
}

std::optional<Config> with_less_time(const Config& config) {
  return with_length_times(config, 0.5);
}

std::optional<Config> with_fewer_threads(const Config& config) {
  return changed(config, &Settings::threads, std::uint64_t{config->threads / 2});
}

double window_of(const RunBrief& run) { return run.metrics[metric::kRunSeconds].value(); }

/// How many times as long a run must be to cover `kSettledSchedule`.
double settling_factor(const Config& config, const RunBrief& run) {
  return to_seconds(kSettledSchedule) * config.scheduled_rate() /
         run.metrics[metric::kOpsCount].value();
}

/// How many times as long a run must be to tell drift from filling up. Absent if it got through
/// its schedule too slowly for that.
std::optional<double> confirmation_factor(const Config& config, const RunBrief& run) {
  const double factor = settling_factor(config, run);
  if (factor <= kLeastConfirmation) return kLeastConfirmation;
  return factor * window_of(run) <= to_seconds(kLongestSettling) ? std::optional(factor)
                                                                 : std::nullopt;
}

/// Of real time, for the same run with a window `factor` times as long.
double seconds_needed(const RunBrief& run, double factor) {
  const double seconds = to_seconds(run.seconds.value());
  if (run.simulated) return seconds * factor;
  // The verifier's time is not in the window, but grows with it.
  const double window = run.config.verify ? std::min(seconds, 2 * window_of(run)) : window_of(run);
  return seconds + (factor - 1) * window;
}

/// A run does not judge drift, nor enforce `--timeout`; a soak of that one case does.
std::string one_case_soak(const Config& config) {
  std::vector<std::string> words = config.arguments();
  std::ranges::replace(words, std::string("--duration"), std::string("--case-duration"));
  words.insert(words.begin(), {"soak", "--cases", "1", "--draw", "off"});
  if (config.given(&Settings::timeout))
    OptionRef(&Settings::timeout)->append_to(words, spell(config->timeout));
  return program_name() + " " + shell_line(words);
}

/// A metric that was not measured is another way to fail.
bool break_limits_alike(const LimitCheck& one, const LimitCheck& other) {
  return one.holds == other.holds &&
         (one.holds || one.value.has_value() == other.value.has_value());
}

/// Any small enough run breaks a lower bound, which would say nothing about the failure.
bool breaks_a_lower_bound(const SoakCase& failed) {
  return failed.outcome == Outcome::Limit &&
         std::ranges::any_of(failed.limits, [](const LimitCheck& check) {
           return !check.holds && (!check.value || *check.value < check.limit.bound);
         });
}

SoakCase case_from(const Config& config, const RunResult& result) {
  SoakCase soaked{static_cast<const RunBrief&>(result), drift_of(result.series)};
  if (result.outcome == Outcome::Hang && config.given(&Settings::timeout))
    soaked.command = one_case_soak(config);
  return soaked;
}

/// A case that was itself as long as a confirmation can be trusted on the live size, which a busy
/// machine does not move. Any other drift is left for the user to confirm.
SoakCase without_confirmation(const Config& config, SoakCase soaked) {
  const Drift& first = soaked.drift.front();
  if (first.series == Watched::Live && first.drifts && settling_factor(config, soaked) <= 1 &&
      window_of(soaked) >= to_seconds(kSettledSchedule)) {
    soaked.outcome = Outcome::Drift;
  } else {
    soaked.unconfirmed_drift = true;
  }
  soaked.message = drift_text(soaked.drift);
  soaked.command = one_case_soak(config);
  return soaked;
}

}  // namespace

SoakCase Examiner::case_of(const Config& config, const RunResult& result, Duration left) const {
  SoakCase soaked = case_from(config, result);
  if (soaked.outcome != Outcome::Ok || drift_text(soaked.drift).empty()) return soaked;

  const std::optional<double> factor = confirmation_factor(config, result);
  if (!factor) {
    soaked.drift.clear();
    return soaked;
  }
  if (seconds_needed(result, *factor) > to_seconds(left))
    return without_confirmation(config, soaked);
  Progress::show("confirming drift with a longer run");
  const Config longer = with_length_times(config, *factor).value_or(config);
  const std::optional<RunResult> second = run(longer);
  if (!second) return without_confirmation(config, soaked);

  const bool ran_out = second->outcome == Outcome::OutOfMemory;
  if (!ran_out) soaked = case_from(longer, *second);
  soaked.seconds = *result.seconds + *second->seconds;
  if (soaked.outcome != Outcome::Ok || drift_text(soaked.drift).empty()) return soaked;
  soaked.outcome = Outcome::Drift;
  soaked.message = drift_text(soaked.drift) + (ran_out ? " A longer run ran out of memory." : "");
  soaked.command = one_case_soak(config);
  return soaked;
}

void Examiner::shrink(const Config& config, SoakCase& failed, Duration budget) const {
  if (breaks_a_lower_bound(failed) || failed.seconds > 2 * budget) return;
  const Progress clock;
  Config smallest = config;
  for (const auto reduce : {with_less_time, with_fewer_threads}) {
    // With less time, real drift would sink into the noise, and only sometimes fail again.
    if (reduce == with_less_time && failed.outcome == Outcome::Drift &&
        !engine_for(*config).is_exact())
      continue;
    // Each of the two gets half of the time, and the second also what the first has left.
    const Duration deadline = reduce == with_less_time ? budget / 2 : budget;
    do {
      const std::optional<Config> smaller = reduce(smallest);
      if (!smaller) break;
      Progress::show("shrinking the failed case");
      const std::optional<SoakCase> again = fails_alike(*smaller, failed, budget - clock.elapsed());
      if (!again) break;
      if (!failed.original_command) failed.original_command = failed.command;
      failed.command = again->command;
      smallest = *smaller;
    } while (clock.elapsed() < deadline);
  }
}

std::optional<RunResult> Examiner::run(const Config& config) const {
  std::optional<RunResult> finished;
  interrupt_on_error([&] {
    std::filesystem::remove(scratch_file_);
    Runner runner;
    runner.start(config, scratch_file_, [&](RunResult result) { finished = std::move(result); });
    runner.finish_all();
  });
  return finished;
}

std::optional<SoakCase> Examiner::fails_alike(const Config& config, const SoakCase& failed,
                                              Duration left) const {
  const Progress clock;
  // Unless runs repeat exactly, one failure may be luck, and the printed command should fail again.
  const int tries = engine_for(*config).is_exact() ? 1 : 3;
  std::optional<SoakCase> again;
  for (int i = 0; i < tries; ++i) {
    const std::optional<RunResult> result = run(config);
    if (!result) return std::nullopt;
    again = case_of(config, *result, left - clock.elapsed());
    const bool same_limits = failed.outcome != Outcome::Limit ||
                             std::ranges::equal(again->limits, failed.limits, break_limits_alike);
    if (again->outcome != failed.outcome || !same_limits) return std::nullopt;
  }
  return again;
}

}  // namespace evaclab
