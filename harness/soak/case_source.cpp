#include "harness/soak/case_source.hpp"

#include <algorithm>
#include <cmath>

#include "harness/options/host.hpp"
#include "harness/soak/draw.hpp"

namespace evaclab {
namespace {

using std::chrono::milliseconds;

/// Each round of this many cases has one leak hunt and one steady case.
constexpr std::uint64_t kCasesInARound = 48;
constexpr Duration kShortestCase = milliseconds(500);
constexpr Duration kWarmup = std::chrono::seconds(1);
/// How much shorter a simulated case is than a real one, to take about as long.
constexpr int kSimulationSlowdown = 8;

/// For the options that are needed before there is a configuration.
template <class T>
std::optional<T> chosen_value(const Choices& choices, const std::string& option) {
  if (!choices.has(option)) return std::nullopt;
  return std::get<T>(find_option(option)->domain.parse(choices.options.at(option).back().text));
}

/// The hunt comes early, so that even a short soak has one.
CaseKind kind_of_case(std::uint64_t number) {
  const std::uint64_t place = number % kCasesInARound;
  if (place == 1) return CaseKind::LeakHunt;
  return place == kCasesInARound / 2 ? CaseKind::Steady : CaseKind::Varied;
}

Duration drawn_length(const Choices& choices, CaseKind kind, Duration share, Random& random) {
  if (kind == CaseKind::Varied) {
    // On a log scale: many short cases cover configurations, and a few longer ones cover time.
    const double range = std::clamp(to_seconds(share) / 120, 2.0, 60.0);
    return from_seconds(to_seconds(kShortestCase) * std::pow(range, random.fraction()));
  }
  const bool users_own_load = choices.has("workload") || choices.has("plugin");
  return std::clamp<Duration>(share / (users_own_load ? 6 : 30), 4 * kShortestCase,
                              std::chrono::minutes(5));
}

/// The first case has the soak's own seed, so that a soak of one case can replay any. Later ones
/// are scattered, so that soaks with neighbouring seeds share no cases.
std::uint64_t seed_of_case(std::uint64_t soak_seed, std::uint64_t number) {
  return number == 0 ? soak_seed : fold(soak_seed, number) >> 32U;
}

Choices with_length(const Choices& choices, Duration length) {
  const Duration rounded = std::max(std::chrono::floor<milliseconds>(length), milliseconds(1));
  return choices.with("duration", spell(rounded));
}

}  // namespace

CaseSource::CaseSource(Scenario scenario, Duration share)
    : scenario_(std::move(scenario)), share_(share), sample_(make_case(0, share)) {
  refuse_idle_options(std::span(&sample_, 1));
  check_memory(sample_);
}

std::optional<Config> CaseSource::next(Duration left) {
  if (made_ > 0 && left < kShortestCase) return std::nullopt;
  Config config = make_case(made_, made_ == 0 ? share_ : left);
  const bool overruns = !config.get<bool>("simulate") &&
                        config.find<Duration>("duration") > left - config.get<Duration>("warmup");
  if (made_ > 0 && overruns) return std::nullopt;
  ++made_;
  return config;
}

std::string CaseSource::name_of_case(const Config& config) const {
  return scenario_.name.empty() ? config.workload().name : scenario_.name;
}

Config CaseSource::make_case(std::uint64_t number, Duration left) const {
  Choices choices = scenario_.choices;
  const std::uint64_t seed =
      seed_of_case(chosen_value<std::uint64_t>(choices, "seed").value_or(1), number);
  choices = choices.with("seed", std::to_string(seed));
  choices.set("verify", {"on", Source::Implied, "--verify"});
  const bool simulated = chosen_value<bool>(choices, "simulate")
                             .value_or(built_for_simulation() || choices.has("explore"));
  const bool draws = chosen_value<bool>(choices, "draw").value_or(scenario_.name.empty());
  const CaseKind kind = kind_of_case(number);
  Random random(seed);

  // Waiting for the heap to settle could take a case far beyond its share of the time.
  if (!draws)
    choices.set("warmup", {spell(std::min(kWarmup, share_)), Source::Implied, "--warmup"});
  if (const auto length = chosen_value<Duration>(choices, "case-duration")) {
    choices = with_length(choices, *length);
  } else if (draws && !choices.has("ops") && !choices.has("duration")) {
    const Duration drawn = std::min(drawn_length(choices, kind, share_, random), left);
    choices = with_length(choices, simulated ? drawn / kSimulationSlowdown : drawn);
  } else if (const auto own = Config(draws ? choices.without("region-size") : choices)
                                  .find<Duration>("duration")) {
    choices = with_length(choices, simulated ? *own : std::min(*own, share_));
  }
  return draws ? draw_case(choices, kind, random) : Config(choices);
}

}  // namespace evaclab
