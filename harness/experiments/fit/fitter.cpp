#include "harness/experiments/fit/fitter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/config/costs.hpp"
#include "harness/config/preflight.hpp"
#include "harness/config/scaling.hpp"
#include "harness/experiments/fit/jvm_settings.hpp"
#include "harness/experiments/fit/load_estimate.hpp"
#include "harness/experiments/store/result_folder.hpp"
#include "harness/experiments/store/runner.hpp"
#include "harness/support/interruption.hpp"
#include "harness/support/progress.hpp"

namespace evaclab::fit {
namespace {

/// How much of its error each round corrects. Each has seeds of its own, so the later ones average
/// out their luck.
constexpr std::array kBoldness = {1.0, 1.0, 0.8, 0.7, 0.5, 0.4, 0.3};
constexpr unsigned kRunsInRound = 2;
constexpr unsigned kRunsToJudge = 6;
/// The rest keep most regions from being nothing but garbage.
constexpr double kMostDense = 0.95;
constexpr double kLeastHot = 0.05;
/// In nanoseconds.
constexpr double kMostAgedPrice = 200;
constexpr Bytes kScaledRegion = 16_KiB;
/// A closed loop's pace holds all of the program's own time, so allocating must add little to it.
constexpr double kPacedMutatorCost = 0.25;

double correction(double wanted, double got, double boldness, double most) {
  return wanted > 0 && got > 0 ? std::pow(std::clamp(wanted / got, 1 / most, most), boldness) : 1;
}

/// Adjusts what the log cannot state until what follows from it agrees: the costs by the time of
/// a phase in one cycle, and what survives, and where, by the bytes promoted and copied. Nothing is
/// adjusted by the number of cycles, which is left to the collector's rules.
class Fitter {
 public:
  Fitter(LogHistory history, const Choices& chosen)
      : history_(std::move(history)),
        logged_(Footprint::of(history_)),
        settings_(jvm_settings(history_, chosen)),
        load_(history_, logged_),
        first_rate_(load_.rate) {
    factors_.values.fill(1);
  }

  std::optional<Fit> run() && {
    const Config first = model();
    check_before_running({&first, 1});
    if (history_.is_shenandoah()) converge();
    Progress::show("checking the model");
    Fit fit{.history = history_, .model = model(), .logged = logged_};
    fit.modelled = simulate(fit.model, kRunsToJudge);
    if (interruption()) return std::nullopt;
    fit.failure = failure_;
    fit.closed_loop = load_.closed_loop;
    fit.live_is_a_bound = load_.live_is_a_bound && !settings_.parameters.contains("live-size");
    fit.unknowns = unknown_settings(history_, fit.model);
    fit.unknowns.insert(fit.unknowns.end(), load_.unknowns.begin(), load_.unknowns.end());
    return fit;
  }

 private:
  void converge() {
    for (std::size_t round = 0; round < kBoldness.size(); ++round) {
      Progress::show(fmt::format("fitting, round {} of {}", round + 1, kBoldness.size()));
      const std::optional<Footprint> modelled = simulate(model(), kRunsInRound);
      if (!modelled) return;
      adjust_costs(*modelled, kBoldness[round]);
      // While the costs are far off, so is all that follows from the cycles' length.
      if (round > 0) adjust_load(*modelled, kBoldness[round]);
    }
  }

  Config model() const {
    Choices choices;
    load_.state_in(choices);
    choices.overlay(settings_);
    const Config unscaled(choices);
    const auto state = [&](OptionRef option, const Value& value) {
      if (!choices.has(option)) choices.set(option, {spell(value), Source::Scenario, option->name});
    };
    const auto coarse = static_cast<unsigned>(unscaled->region_size.bytes() / kScaledRegion);
    state(&Settings::scale, std::uint64_t{std::clamp(coarse, 1U, largest_scale(unscaled))});
    std::string costs = default_costs(unscaled->policy.preset);
    if (load_.closed_loop) costs += fmt::format(" mutator={}", kPacedMutatorCost);
    for (const Work work : all_of<Work>()) {
      if (factors_[work] != 1)
        costs += fmt::format(" {}={}", name_of(work), rounded(factors_[work]));
    }
    if (aged_price_)
      costs += fmt::format(" {}={}", name_of(Cost::ObjectAged), rounded(*aged_price_));
    state(&Settings::costs, costs);
    return Config(choices);
  }

  /// Absent if a run failed or was interrupted.
  std::optional<Footprint> simulate(const Config& config, unsigned runs) {
    Footprint total;
    failure_.clear();
    for (unsigned run = 0; run < runs; ++run) {
      ++seed_;
      runner_.start(config.with(&Settings::seed, seed_), folder_.file(spell(seed_) + ".json"),
                    [&](const RunResult& result) {
                      if (result.completed()) return total.add(Footprint::of(result));
                      failure_ = name_of(result.outcome);
                    });
    }
    runner_.finish_all();
    return failure_.empty() && !interruption() ? std::optional(total) : std::nullopt;
  }

  /// The time that the log's cycles of some kinds spent on the work, and that the model's would.
  struct Times {
    double wanted = 0;
    double got = 0;
  };

  Times times_of(Work work, const Footprint& modelled, const auto& kinds) const {
    Times times;
    for (const CycleKind kind : kinds) {
      if (logged_.cycles[kind] == 0 || modelled.cycles[kind] == 0) continue;
      times.wanted += logged_.phases[kind][work];
      times.got += modelled.phases[kind][work] / modelled.cycles[kind] * logged_.cycles[kind];
    }
    return times;
  }

  void adjust_costs(const Footprint& modelled, double boldness) {
    for (const Work work : all_of<Work>()) {
      if (work == Work::Rescue) continue;
      Times times = times_of(work, modelled, all_of<CycleKind>());
      if (work == Work::Marking) times.got += adjust_young_marking(modelled, boldness);
      const double factor = factors_[work] * correction(times.wanted, times.got, boldness, 5);
      factors_[work] = std::clamp(factor, 0.01, 100.0);
    }
  }

  /// Young and old markings share a factor, but one price is young's alone. Returns the time that
  /// its change adds.
  double adjust_young_marking(const Footprint& modelled, double boldness) {
    const std::array kinds = {CycleKind::Young, CycleKind::Mixed};
    const Times young = times_of(Work::Marking, modelled, kinds);
    const Times old = times_of(Work::Marking, modelled, std::array{CycleKind::Old});
    if (old.wanted == 0 || young.got == 0 || modelled.aged == 0) return 0;
    const double share = young.got / (modelled.phases[kinds[0]][Work::Marking] +
                                      modelled.phases[kinds[1]][Work::Marking]);
    const double seconds_per_price = modelled.aged * share * factors_[Work::Marking] / 1e9;
    const double lack = young.wanted * old.got / old.wanted - young.got;
    const double before = aged_price_.value_or(
        cost_table(model()->costs).nanoseconds[Cost::ObjectAged] / factors_[Work::Marking]);
    aged_price_ = std::clamp(before + boldness * lack / seconds_per_price, 0.0, kMostAgedPrice);
    return (*aged_price_ - before) * seconds_per_price;
  }

  void adjust_load(const Footprint& modelled, double boldness) {
    const auto young_copies = [](const Footprint& side) {
      return (side.evacuated.value_or(0) - side.evacuated_from_old()) / side.allocated;
    };
    const double copying = correction(young_copies(logged_), young_copies(modelled), boldness, 2);
    // Garbage that is spread thinly over all of old takes more copying to reclaim.
    const auto old_copies = [](const Footprint& side) {
      return side.evacuated_from_old() / std::max(side.cycles[CycleKind::Old], 1.0);
    };
    const double spread = correction(old_copies(logged_), old_copies(modelled), boldness, 2);
    load_.hot_share = std::clamp(load_.hot_share * spread, kLeastHot, 1.0);
    if (logged_.promoted && modelled.promoted) {
      const double lack =
          *logged_.promoted / logged_.allocated - *modelled.promoted / modelled.allocated;
      load_.long_share = std::max(load_.long_share + boldness * lack, 0.0);
      load_.dense_share = std::clamp(1 - (1 - load_.dense_share) * copying, 0.0, kMostDense);
    } else {
      load_.long_share *= copying;
    }
    if (!load_.closed_loop) return;
    // The log has the rate that was achieved, and only a hint of the one that was wanted.
    const double rate =
        load_.rate * correction(logged_.allocated / logged_.seconds,
                                modelled.allocated / modelled.seconds, boldness, 1.5);
    load_.hasten(std::clamp(rate, first_rate_ / 2, first_rate_ * 2) / load_.rate);
  }

  LogHistory history_;
  Footprint logged_;
  Choices settings_;
  LoadEstimate load_;
  double first_rate_;
  EnumMap<Work, double> factors_;
  std::optional<double> aged_price_;

  Progress progress_;
  ResultFolder folder_;
  Runner runner_;
  std::uint64_t seed_ = 0;
  std::string failure_;
};

}  // namespace

std::optional<Fit> fit_model(LogHistory history, const Choices& chosen) {
  return Fitter(std::move(history), chosen).run();
}

}  // namespace evaclab::fit
