#include "harness/soak/draw.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/text/errors.hpp"
#include "heap/base/probe_points.hpp"

namespace evaclab {
namespace {

using Texts = std::vector<std::string>;

constexpr int kMostDraws = 200;
constexpr int kMarksInALeakHunt = 25;

struct Knob {
  std::string option;
  /// Of being turned at all, rather than left to the preset.
  double chance = 0;
  /// Empty for all of the option's choices.
  Texts values;
};

/// Never tenuring and never collecting are left out: under them, a load that fits may fail.
const std::vector<Knob>& policy_knobs() {
  static const std::vector<Knob> knobs = {
      {"preset", 1},
      {"mode", 1, {"generational", "generational", "single"}},
      {"gc-threads", 1, {"1", "2", "4"}},
      {"heuristic", 0.4},
      {"pacing", 0.25},
      {"on-evac-failure", 0.25},
      {"young", 0.25, {"20", "50"}},
      {"generation-sizing", 0.25},
      {"evac-waste", 0.6, {"1", "1.2", "1.5", "2", "3"}},
      {"old-evac-waste", 0.2, {"1", "1.4", "3"}},
      {"promo-evac-waste", 0.2, {"1", "1.4", "3"}},
      {"evac-reserve", 0.25, {"2", "10", "25"}},
      {"reserve-sizing", 0.2},
      {"evac-budget", 0.2},
      {"max-evac-lab-ratio", 0.25, {"0", "1", "64"}},
      {"lab-sizing", 0.2},
      {"loans", 0.25, {"on", "off"}},
      {"region-promotion", 0.4},
      {"tenuring", 0.3},
      {"max-tenuring-age", 0.4, {"1", "2", "7"}},
      {"census", 0.25},
      {"census-ignore-older", 0.2, {"on", "off"}},
      {"parallel-gc-threads", 0.5, {"1", "2", "4"}},
  };
  return knobs;
}

class Draw {
 public:
  Draw(const Choices& fixed, Random& random) : fixed_(fixed), choices_(fixed), random_(random) {}

  Choices take(CaseKind kind) {
    draw_workload(kind);
    draw_load();
    for (const Knob& knob : policy_knobs()) {
      if (random_.chance(knob.chance)) choose(knob.option, knob.values);
    }
    if (kind == CaseKind::LeakHunt) mark_often();
    if (kind == CaseKind::Varied && random_.chance(0.5)) draw_faults();
    return choices_;
  }

 private:
  void choose(const std::string& option, const Texts& values) {
    if (fixed_.has(option)) return;
    const Texts& pool = values.empty() ? find_option(option)->domain.choices : values;
    choices_.options.erase(option);
    choices_.set(option, {pool.at(random_.below(pool.size())), Source::Implied, "--" + option});
  }

  /// Whoever names a plugin is more interested in it than in any one built-in workload.
  void draw_workload(CaseKind kind) {
    Texts names = names_in(available_workloads(fixed_));
    if (names.size() > built_in_workloads().size() &&
        (kind == CaseKind::LeakHunt || random_.chance(0.5))) {
      names.erase(names.begin(), names.begin() + std::ssize(built_in_workloads()));
    }
    choose("workload", names);
  }

  void mark_often() {
    choose("mode", {"single"});
    choose("heuristic", {"adaptive"});
    if (const auto length = Config(choices_).find<Duration>("duration")) {
      choose("guaranteed-interval", {spell(*length / kMarksInALeakHunt)});
    }
  }

  void draw_load() {
    choose("threads", {"1", "2", "2", "3", "4", "8", "16"});
    choose("warmup", {"0s"});
    if (random_.chance(0.6)) choose("rate", {"0"});

    // The regions need not fit the default heap, only the one that is drawn.
    const Config load(choices_.without("region-size"));
    const bool simulated = load.get<bool>("simulate");
    if (simulated) choose("cores", {"2", "3", "4", "8"});
    // Only a workload that sizes itself is known to fit a heap that the user has not seen.
    const auto is_live = [](const auto& parameter) { return parameter.first == "live"; };
    if (!load.parameters().entries.contains("live") ||
        !std::ranges::all_of(fixed_.parameters, is_live)) {
      return;
    }
    choose("heap", simulated ? Texts{"16m", "24m", "32m"} : Texts{"32m", "64m", "128m", "256m"});
    if (!fixed_.has("heap") && random_.chance(0.25)) choose("region-size", {"32k", "128k"});
    choices_.set_parameter("live",
                           {std::to_string(random_.between(10, 50)), Source::Implied, "live"});
  }

  void draw_faults() {
    if (fixed_.has("fault")) return;
    constexpr std::array kProbabilities = {0.001, 0.01, 0.05};
    for (const Fault fault : all_of<Fault>()) {
      if (!random_.chance(0.25)) continue;
      const double probability = kProbabilities[random_.below(kProbabilities.size())];
      choices_.set("fault",
                   {fmt::format("{}={}", name_of(fault), probability), Source::Implied, "--fault"});
    }
  }

  const Choices& fixed_;
  Choices choices_;
  Random& random_;
};

/// Throws `UsageError` for a typed option that has no effect here.
void require_effects(const Config& config) {
  for (const auto& [name, choices] : config.choices().options) {
    const std::string why = config.idleness(*find_option(name));
    if (why.empty() || choices.back().source != Source::CommandLine) continue;
    throw UsageError(fmt::format("{} has no effect {}", choices.back().origin, why));
  }
}

}  // namespace

Config draw_case(const Choices& fixed, CaseKind kind, Random& random) {
  for (int draws = 1;; ++draws) {
    try {
      // A hunt gives way to what is fixed, such as an option of the old generation.
      const bool gives_way = kind == CaseKind::LeakHunt && draws > kMostDraws / 2;
      Config config(Draw(fixed, random).take(gives_way ? CaseKind::Steady : kind));
      require_effects(config);
      check_memory(config);
      return config;
    } catch (const UsageError&) {
      if (draws == kMostDraws) throw;
    }
  }
}

}  // namespace evaclab
