#include "harness/soak/examiner.hpp"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/children/runner.hpp"
#include "harness/documents/saved.hpp"
#include "harness/metrics/limit.hpp"
#include "harness/options/host.hpp"
#include "harness/run/interruption.hpp"
#include "harness/soak/drift.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

constexpr double kLeastConfirmation = 3;
/// A load may take this much of its own schedule to fill its queues and caches, and then show it.
constexpr Duration kSettledSchedule = std::chrono::seconds(6);
constexpr Duration kLongestSettling = std::chrono::seconds(30);
constexpr Duration kShortestShrunkRun = std::chrono::milliseconds(10);

/// The same load but for one option. Absent if that is no legal run.
std::optional<Config> changed(const Config& config, const std::string& option, const Value& value) {
  try {
    // The default would follow the number of mutators.
    const Choices choices = config.choices().with("gc-threads", spell(*config.value("gc-threads")));
    return Config(choices.with(option, spell(value)), &config);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::optional<Config> with_length_times(const Config& config, double factor) {
  if (const auto ops = config.find<std::uint64_t>("ops")) {
    return changed(config, "ops", static_cast<std::uint64_t>(static_cast<double>(*ops) * factor));
  }
  const auto length =
      std::chrono::floor<std::chrono::milliseconds>(config.get<Duration>("duration") * factor);
  if (factor < 1 && length < kShortestShrunkRun) return std::nullopt;
  return changed(config, "duration", Duration(length));
}

std::optional<Config> with_less_time(const Config& config) {
  return with_length_times(config, 0.5);
}

std::optional<Config> with_fewer_threads(const Config& config) {
  return changed(config, "threads", config.get<std::uint64_t>("threads") / 2);
}

/// How many times as long a run must be to cover `kSettledSchedule`.
double settling_factor(const Config& config, const Json& result) {
  const auto given = config.get<double>("rate");
  const double rate = given > 0 ? given : config.workload().default_rate(config.parameters());
  return to_seconds(kSettledSchedule) * rate / metric_of(result, "ops.count").value();
}

/// How many times as long a run must be to tell drift from filling up. Absent if it got through
/// its schedule too slowly for that.
std::optional<double> confirmation_factor(const Config& config, const Json& result) {
  const double factor = settling_factor(config, result);
  if (factor <= kLeastConfirmation) return kLeastConfirmation;
  const double seconds = factor * metric_of(result, "run.seconds").value();
  return seconds <= to_seconds(kLongestSettling) ? std::optional(factor) : std::nullopt;
}

/// A run does not judge drift, nor enforce `--timeout`; a soak of that one case does.
std::string one_case_soak(const Config& config) {
  std::vector<std::string> words = config.arguments();
  std::ranges::replace(words, std::string("--duration"), std::string("--case-duration"));
  words.insert(words.begin(), {"soak", "--cases", "1", "--draw", "off"});
  if (config.given("timeout")) {
    append_argument(words, *find_option("timeout"), spell(*config.value("timeout")));
  }
  return program_name() + " " + shell_line(words);
}

/// Those of a metric that was not measured are marked, since that is another way to fail.
std::vector<std::string> broken_limits(const Json& failed) {
  std::vector<std::string> broken;
  for (const Json& entry : failed.value("limits", Json::array())) {
    if (entry.at("holds") == true) continue;
    broken.push_back((entry.value("value", Json()).is_null() ? "?" : "") + to_text(entry["limit"]));
  }
  return broken;
}

/// Any small enough run breaks a lower bound, which would say nothing about the failure.
bool breaks_a_lower_bound(const Json& failed) {
  const Json limits = failed.value("limits", Json::array());
  return saved_outcome(failed) == Outcome::Limit &&
         std::any_of(limits.begin(), limits.end(), [](const Json& entry) {
           const Limit limit = Limit::parse(entry.at("limit").get<std::string>());
           return entry.at("holds") == false && entry.value("value", Json()) < limit.bound;
         });
}

Json case_from(const Config& config, const Json& result) {
  Json entry = {{"workload", config.workload().name}, {"seed", config.get<std::uint64_t>("seed")}};
  for (const char* key : {"outcome", "message", "build", "command", "seconds", "simulated",
                          "config", "metrics", "limits"}) {
    if (result.contains(key)) entry[key] = result[key];
  }
  entry["drift"] = drift_of(result);
  if (saved_outcome(result) == Outcome::Hang && config.given("timeout")) {
    entry["command"] = one_case_soak(config);
  }
  return entry;
}

/// Of real time, for the same run with a window `factor` times as long.
double seconds_needed(const Json& result, double factor) {
  const double seconds = result.value("seconds", 0.0);
  if (result.at("simulated") == true) return seconds * factor;
  return seconds + (factor - 1) * metric_of(result, "run.seconds").value();
}

/// A case that was itself as long as a confirmation can be trusted on the live size, which a busy
/// machine does not move. Any other drift is left for the user to confirm.
void judge_without_confirmation(const Config& config, const Json& result, Json& entry) {
  const Json& first = entry["drift"].at(0);
  const bool stands = first["series"] == "live" && first["drifts"] == true &&
                      settling_factor(config, result) <= 1 &&
                      metric_of(result, "run.seconds") >= to_seconds(kSettledSchedule);
  entry.update({{"message", drift_message(entry["drift"])}, {"command", one_case_soak(config)}});
  if (stands) {
    entry["outcome"] = "drift";
  } else {
    entry["unconfirmed-drift"] = true;
  }
}

}  // namespace

Json Examiner::case_of(const Config& config, const Json& result, Duration left) const {
  Json entry = case_from(config, result);
  if (saved_outcome(result) != Outcome::Ok || drift_message(entry["drift"]).empty()) return entry;

  const std::optional<double> factor = confirmation_factor(config, result);
  if (!factor) {
    entry["drift"].clear();
    return entry;
  }
  if (seconds_needed(result, *factor) > to_seconds(left)) {
    judge_without_confirmation(config, result, entry);
    return entry;
  }
  Progress::show("confirming drift with a longer run");
  const Config longer = with_length_times(config, *factor).value_or(config);
  const std::optional<Json> second = run(longer);
  if (!second) {
    judge_without_confirmation(config, result, entry);
    return entry;
  }
  const double seconds = result.value("seconds", 0.0) + second->value("seconds", 0.0);
  std::string message;
  if (saved_outcome(*second) == Outcome::OutOfMemory) {
    message = drift_message(entry["drift"]) + " A longer run ran out of memory.";
  } else {
    entry = case_from(longer, *second);
    if (saved_outcome(entry) == Outcome::Ok) message = drift_message(entry["drift"]);
  }
  entry["seconds"] = seconds;
  if (!message.empty()) {
    entry.update({{"outcome", "drift"}, {"message", message}, {"command", one_case_soak(config)}});
  }
  return entry;
}

void Examiner::shrink(const Config& config, Json& failed, Duration budget) const {
  if (breaks_a_lower_bound(failed) || failed.value("seconds", 0.0) > 2 * to_seconds(budget)) return;
  const Progress clock;
  Config smallest = config;
  for (const auto reduce : {with_less_time, with_fewer_threads}) {
    // With less time, real drift would sink into the noise, and only sometimes fail again.
    if (reduce == with_less_time && failed["outcome"] == "drift" && failed["simulated"] == false)
      continue;
    // Each of the two gets half of the time, and the second also what the first has left.
    const Duration deadline = reduce == with_less_time ? budget / 2 : budget;
    do {
      const std::optional<Config> smaller = reduce(smallest);
      if (!smaller) break;
      Progress::show("shrinking the failed case");
      const std::optional<Json> again = fails_alike(*smaller, failed, budget - clock.elapsed());
      if (!again) break;
      failed.emplace("original-command", Json(failed["command"]));
      failed["command"] = again->at("command");
      smallest = *smaller;
    } while (clock.elapsed() < deadline);
  }
}

std::optional<Json> Examiner::run(const Config& config) const {
  std::optional<Json> finished;
  interrupt_on_error([&] {
    std::filesystem::remove(scratch_file_);
    Runner runner;
    runner.start(config, scratch_file_, [&](Json result) { finished = std::move(result); });
    runner.finish_all();
  });
  return finished;
}

std::optional<Json> Examiner::fails_alike(const Config& config, const Json& failed,
                                          Duration left) const {
  const Progress clock;
  // On real threads one failure may be luck, and the printed command should fail again.
  const int tries = config.get<bool>("simulate") ? 1 : 3;
  std::optional<Json> again;
  for (int i = 0; i < tries; ++i) {
    const std::optional<Json> result = run(config);
    if (!result) return std::nullopt;
    again = case_of(config, *result, left - clock.elapsed());
    const bool same_limits =
        saved_outcome(failed) != Outcome::Limit || broken_limits(*again) == broken_limits(failed);
    if (again->at("outcome") != failed["outcome"] || !same_limits) return std::nullopt;
  }
  return again;
}

}  // namespace evaclab
