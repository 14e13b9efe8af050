#include "harness/experiments/soak/case_source.hpp"

#include <algorithm>
#include <cmath>

#include "harness/config/plugins/loader.hpp"
#include "harness/config/preflight.hpp"
#include "harness/experiments/soak/case_draw.hpp"
#include "harness/support/errors.hpp"

namespace evaclab {
namespace {

using std::chrono::milliseconds;

/// Each round of this many cases has one leak hunt and one steady case.
constexpr std::uint64_t kCasesInARound = 48;
constexpr Duration kShortestCase = milliseconds(500);
constexpr Duration kWarmup = std::chrono::seconds(1);
/// How much shorter a simulated case is than a real one, to take about as long.
constexpr int kSimulationSlowdown = 8;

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
  const bool users_own_load = choices.has(&Settings::workload) || choices.has(&Settings::plugins);
  return std::clamp<Duration>(share / (users_own_load ? 6 : 30), 4 * kShortestCase,
                              std::chrono::minutes(5));
}

/// The first case has the soak's own seed, so that a soak of one case can replay any. Later ones
/// are scattered, so that soaks with neighbouring seeds share no cases.
std::uint64_t seed_of_case(std::uint64_t soak_seed, std::uint64_t number) {
  return number == 0 ? soak_seed : fold(soak_seed, number) >> 32U;
}

Choices with_length(const Choices& choices, Duration length) {
  return choices.with(
      &Settings::duration,
      Duration(std::max(std::chrono::floor<milliseconds>(length), milliseconds(1))));
}

}  // namespace

CaseSource::CaseSource(Scenario scenario, Duration share)
    : scenario_(std::move(scenario)), share_(share), sample_(make_case(0, share)) {
  if (sample_->java) throw UsageError("soak tests our own heap; run a JVM with run or compare");
  check_before_running({&sample_, 1});
}

std::optional<Config> CaseSource::next(Duration left) {
  if (made_ > 0 && left < kShortestCase) return std::nullopt;
  Config config = make_case(made_, made_ == 0 ? share_ : left);
  const bool overruns = !config->simulate && config->duration > left - config->warmup.value();
  if (made_ > 0 && overruns) return std::nullopt;
  ++made_;
  return config;
}

std::string CaseSource::name_of_case(const Config& config) const {
  return scenario_.name.empty() ? config->workload : scenario_.name;
}

Config CaseSource::make_case(std::uint64_t number, Duration left) const {
  const Settings chosen = scenario_.choices.chosen();
  const std::uint64_t seed = seed_of_case(chosen.seed, number);
  Choices choices = scenario_.choices.with(&Settings::seed, seed);
  choices.imply(&Settings::verify, true);
  const bool simulated =
      choices.has(&Settings::simulate) ? chosen.simulate : built_for_simulation() || chosen.explore;
  const bool draws = chosen.draw.value_or(scenario_.name.empty());
  const CaseKind kind = kind_of_case(number);
  Random random(seed);

  // Waiting for the heap to settle could take a case far beyond its share of the time.
  if (!draws) choices.imply(&Settings::warmup, std::min(kWarmup, share_));
  if (chosen.case_duration) {
    choices = with_length(choices, *chosen.case_duration);
  } else if (draws && !chosen.ops && !chosen.duration) {
    const Duration drawn = std::min(drawn_length(choices, kind, share_, random), left);
    choices = with_length(choices, simulated ? drawn / kSimulationSlowdown : drawn);
  } else if (const auto own = before_the_heap_is_drawn(choices)->duration) {
    choices = with_length(choices, simulated ? *own : std::min(*own, share_));
  }
  return draws ? draw_case(choices, kind, random) : Config(choices);
}

}  // namespace evaclab
