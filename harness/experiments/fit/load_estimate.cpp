#include "harness/experiments/fit/load_estimate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/experiments/fit/live_history.hpp"
#include "harness/support/strings.hpp"

namespace evaclab::fit {
namespace {

constexpr double kMebibyte = 0x1p20;
/// As a share of the time.
constexpr double kNoticeablePacing = 0.02;
/// Bytes a second that one thread can surely allocate, with room to catch up.
constexpr double kRateOfThread = 1024 * kMebibyte;
constexpr double kCyclesInStep = 2;
constexpr double kMostSteps = 40;
/// For the trigger to learn and old to fill, when the log starts in the middle of a JVM's life.
constexpr double kWarmUpCycles = 25;
/// A profile that stays this near its mean is noise.
constexpr double kSteadyWithin = 0.1;
/// Of the allocated bytes, where the log has no sign of survival at all.
constexpr double kUsualSurvival = 0.02;
constexpr double kMostKeptShare = 0.45;
constexpr double kRegionsInDenseClump = 6;

double mean_of(const std::vector<double>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0) / static_cast<double>(numbers.size());
}

/// Those that pacing held up at once, when it did most.
unsigned paced_threads(const LogHistory& history) {
  double weighted = 0;
  double total = 0;
  for (const LoggedCycle& cycle : history.cycles) {
    const double paced = to_seconds(cycle.pacing.value_or(Duration()));
    weighted += paced * cycle.paced_threads;
    total += paced;
  }
  return total > 0 ? std::max(static_cast<unsigned>(std::lround(weighted / total)), 1U) : 1;
}

/// Both are over the seconds of the history.
struct Progression {
  Curve own_time = {{0, 0}};
  Curve allocated = {{0, 0}};
};

Progression progression_of(const LogHistory& history, const Footprint& logged,
                           const LoadEstimate& load) {
  Progression curves;
  double held_up = 0;
  for (const LoggedCycle& cycle : history.cycles) {
    const auto seconds = [](std::optional<Duration> time) {
      return to_seconds(time.value_or(Duration()));
    };
    if (load.closed_loop) {
      held_up += seconds(cycle.pacing) / load.threads +
                 seconds(cycle.phases[LoggedPhase::Degenerated]) +
                 seconds(cycle.phases[LoggedPhase::Full]);
    }
    if (cycle.kind == CycleKind::Old && !cycle.allocated) continue;
    const auto [before, own_time] = curves.own_time.back();
    const double now = std::max(to_seconds(cycle.end - history.start), before);
    const double bytes = cycle.allocated ? cycle.allocated->as_double()
                                         : logged.allocated / logged.seconds * (now - before);
    const double running = std::max(now - before - std::exchange(held_up, 0), (now - before) / 10);
    curves.own_time.emplace_back(now, own_time + running);
    curves.allocated.emplace_back(now, curves.allocated.back().second + bytes);
  }
  return curves;
}

Curve least_occupancy(const LogHistory& history) {
  // The first cycles of a JVM are from before it had its data.
  const auto settled = history.cycles.begin() + std::ssize(history.cycles) / 2;
  std::optional<Bytes> least;
  for (const LoggedCycle& cycle : std::ranges::subrange(settled, history.cycles.end())) {
    if (cycle.heap) least = std::min(least.value_or(cycle.heap->after), cycle.heap->after);
  }
  return {{0, least.value_or(Bytes()).as_double()}};
}

struct YoungDeaths {
  /// In a cycle, of objects that a marking had found live.
  double bytes = 0;
  /// Each counted for every marking that had.
  double live = 0;
  /// Those that are put down to the long-lived objects instead.
  double long_lived = 0;
};

/// The census has no true figure for age 0, which is what is left of young's live bytes.
std::optional<YoungDeaths> young_deaths(const LogHistory& history) {
  std::array<double, kNeverTenure.count()> died{};
  double censuses = 0;
  double young = 0;
  double all = 0;
  std::optional<Bytes> old;
  std::optional<Age> threshold;
  for (const LoggedCycle& cycle : history.cycles) {
    if (cycle.kind == CycleKind::Young && cycle.census && cycle.retained && old &&
        (*cycle.census)[1].before) {
      ++censuses;
      young += cycle.retained->minus_or_zero(*old).as_double();
      all += cycle.retained->as_double();
      died[1] += cycle.retained->minus_or_zero(*old).as_double();
      died[1] -= (*cycle.census)[1].bytes.as_double();
      for (std::size_t age = 1; age < died.size(); ++age) {
        const LoggedCohort& cohort = (*cycle.census)[age];
        died[1] -= cohort.bytes.as_double();
        // An older cohort also loses what is promoted.
        if (age > 1 && Age(age) <= threshold && cohort.before)
          died[age] += cohort.before->minus_or_zero(cohort.bytes).as_double();
      }
    }
    old = cycle.used_after[Generation::Old];
    threshold = cycle.tenuring_threshold;
  }
  if (censuses == 0) return std::nullopt;
  YoungDeaths deaths;
  for (std::size_t age = 1; age < died.size(); ++age) {
    const double bytes = std::max(died[age], 0.0);
    // The more of the live data is young, the more of the deaths at any age are its renewal.
    const double renewed =
        (age > 1 ? bytes : std::min(bytes, died[2])) * young / std::max(all, 1.0);
    deaths.long_lived += renewed / censuses;
    deaths.bytes += (bytes - renewed) / censuses;
    deaths.live += (bytes - renewed) / censuses * static_cast<double>(age);
  }
  return deaths;
}

/// Regions of nothing but garbage show how far apart the survivors lie.
double clump_distance_in(const LogHistory& history, const Footprint& logged) {
  double immediate = 0;
  for (const LoggedCycle& cycle : history.cycles) {
    if (cycle.plan) immediate += cycle.plan->immediate_garbage.as_double();
  }
  const double share = std::min(immediate / logged.allocated, 0.97);
  const auto region = history.findings.jvm.region_size;
  return region && share > 0.02 ? region->as_double() / (1 - share) : 0;
}

void estimate_survival(const LogHistory& history, const Footprint& logged, LoadEstimate& load) {
  const double spacing =
      logged.allocated / load.rate / (logged.all_cycles() - logged.cycles[CycleKind::Old]);
  const double survival = logged.evacuated ? *logged.evacuated / logged.allocated : kUsualSurvival;
  load.middle_lifetime = spacing;
  load.middle_share = survival / 2;
  const std::optional<YoungDeaths> deaths = young_deaths(history);
  if (deaths && deaths->bytes > 0) {
    load.middle_lifetime = spacing * (deaths->live / deaths->bytes - 0.5);
    load.middle_share = deaths->live / load.rate / load.middle_lifetime;
  } else if (!deaths) {
    load.unknowns.emplace_back(
        "how long young objects live, which only generational Shenandoah's gc+age=debug tells; "
        "here some last for one cycle, and the rest are long-lived");
  }
  double growth = 0;
  for (std::size_t i = 1; i < load.long_lived.size(); ++i)
    growth += std::max(load.long_lived[i] - load.long_lived[i - 1], 0.0);
  load.long_share =
      logged.promoted ? std::max(*logged.promoted - growth, 0.0) / logged.allocated : survival / 2;
  if (deaths) load.long_share += deaths->long_lived / spacing / load.rate;
  if (!logged.promoted && !logged.evacuated) {
    load.unknowns.push_back(
        fmt::format("what survives; here {:g}% of the allocated bytes do", 100 * kUsualSurvival));
  }
  // A half of what is usually live, or a start from an empty heap would be far from empty.
  const double most = mean_of(load.long_lived) / 2 / load.rate / load.middle_lifetime;
  load.middle_share = std::min({load.middle_share, most, kMostKeptShare});
  const double middle_live = load.middle_share * load.rate * load.middle_lifetime;
  for (double& bytes : load.long_lived) bytes = std::max(bytes - middle_live, 0.0);
}

/// In multiples of `unit`. Empty if it is steady.
std::string profile_text(const std::vector<double>& levels, double unit, double least) {
  const double mean = mean_of(levels);
  const auto near = [&](double level) { return std::abs(level - mean) <= kSteadyWithin * mean; };
  if (std::ranges::all_of(levels, near)) return "";
  std::vector<std::string> words;
  words.reserve(levels.size());
  for (const double level : levels)
    words.push_back(fmt::format("{:g}", std::max(std::round(level / unit * 1000) / 1000, least)));
  return joined(words, " ");
}

Duration rounded_time(double seconds) { return from_seconds(rounded(std::max(seconds, 1e-6))); }

}  // namespace

double rounded(double number) { return std::stod(fmt::format("{:.3g}", number)); }

LoadEstimate::LoadEstimate(const LogHistory& history, const Footprint& logged)
    : threads(paced_threads(history)),
      duration(logged.seconds),
      clump_distance(clump_distance_in(history, logged)),
      region_size(history.findings.jvm.region_size.value_or(256_KiB).as_double()) {
  closed_loop = logged.paced.value_or(0) / threads > kNoticeablePacing * logged.seconds;
  const Progression curves = progression_of(history, logged, *this);
  const double own_seconds = curves.own_time.back().second;
  rate = curves.allocated.back().second / own_seconds;
  Curve real_time = curves.own_time;
  for (auto& [x, y] : real_time) std::swap(x, y);
  Curve live = live_over_time(history);
  live_is_a_bound = live.empty();
  if (live_is_a_bound) live = least_occupancy(history);

  const double steps = std::min(std::floor(logged.all_cycles() / kCyclesInStep), kMostSteps);
  step = own_seconds / steps;
  if (!history.from_start) {
    const double more = std::ceil(kWarmUpCycles / logged.all_cycles() * steps);
    warmup = more * logged.seconds / steps;
    rates.assign(static_cast<std::size_t>(more), 1);
    long_lived.assign(rates.size(), height_at(live, 0));
  }
  for (unsigned index = 0; index < steps; ++index) {
    const double from = height_at(real_time, index * step);
    const double to = height_at(real_time, (index + 1) * step);
    rates.push_back((height_at(curves.allocated, to) - height_at(curves.allocated, from)) / step /
                    rate);
    long_lived.push_back(height_at(live, from));
  }
  long_lived.push_back(height_at(live, logged.seconds));
  if (!closed_loop)
    threads = static_cast<unsigned>(std::ceil(rate * std::ranges::max(rates) / kRateOfThread));
  estimate_survival(history, logged, *this);
}

void LoadEstimate::hasten(double factor) {
  rate *= factor;
  step /= factor;
  middle_lifetime /= factor;
}

void LoadEstimate::state_in(Choices& choices) const {
  const auto state = [&](const std::string& name, const Value& value) {
    choices.parameters.set(name, {spell(value), Source::Scenario, "the log's " + name});
  };
  const auto choose = [&](OptionRef option, const Value& value) {
    choices.set(option, {spell(value), Source::Scenario, "the log's " + option->name});
  };
  choose(&Settings::workload, std::string("churn"));
  choose(&Settings::threads, std::uint64_t{threads});
  choose(&Settings::warmup, warmup > 0 ? rounded_time(warmup) : Duration());
  choose(&Settings::duration, rounded_time(duration));
  if (closed_loop) {
    choose(&Settings::rate, 0.0);
    state("keep-pace", true);
  }
  state("allocation-rate", rounded(std::max(rate / kMebibyte, 1e-3)));
  const std::string rate_profile = profile_text(rates, 1, 0.001);
  const std::string live_profile = profile_text(long_lived, std::ranges::max(long_lived), 0);
  if (!rate_profile.empty()) state("rate-profile", rate_profile);
  if (!live_profile.empty()) state("live-profile", live_profile);
  if (!rate_profile.empty() || !live_profile.empty()) state("profile-step", rounded_time(step));
  const double middle = std::min(middle_share, kMostKeptShare);
  const double most_live =
      live_profile.empty() ? mean_of(long_lived) : std::ranges::max(long_lived);
  // Rounding must leave room for the middle-lived objects.
  const double live = most_live + 1.02 * middle * rate * middle_lifetime;
  state("live-size", 1_MiB * static_cast<std::uint64_t>(std::ceil(live / kMebibyte)));
  state("mid-share", rounded(middle));
  state("mid-lifetime", rounded_time(middle_lifetime));
  state("long-share", rounded(std::min(long_share, kMostKeptShare)));
  if (hot_share < 1) state("hot-share", rounded(hot_share));
  if (clump_distance > 0) state("clump-period", rounded_time(clump_distance * threads / rate));
  if (dense_share > 0) {
    const double dense_rate = dense_share * (middle + long_share) * rate / threads;
    state("dense-share", rounded(dense_share));
    state("dense-period",
          rounded_time(std::min(kRegionsInDenseClump * region_size / dense_rate, middle_lifetime)));
  }
  // Kept objects are as small as is usual in Java. Garbage is larger only to be quick to simulate.
  state("min-size", Bytes(24));
  state("max-size", Bytes(104));
  state("garbage-size", Bytes(512));
}

}  // namespace evaclab::fit
