#include "harness/experiments/soak/case_draw.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/config/draw.hpp"

namespace evaclab {
namespace {

constexpr int kMarksInALeakHunt = 25;

class CaseDraw : Draw {
 public:
  CaseDraw(const Choices& fixed, Random& random) : Draw(fixed, random) {}

  Choices take(CaseKind kind) {
    choose_workload(kind);
    choose_load();
    choose_collector();
    if (kind == CaseKind::LeakHunt) mark_often();
    if (kind == CaseKind::Varied && random_.chance(0.5)) choose_faults();
    return choices;
  }

 private:
  /// Whoever names a plugin is more interested in it than in any one built-in workload.
  void choose_workload(CaseKind kind) {
    const Extensions& extensions = extensions_for(fixed_);
    std::span pool = extensions.workloads_of_plugins();
    if (pool.empty() || (kind != CaseKind::LeakHunt && random_.chance(0.5)))
      pool = extensions.workloads;
    choose(&Settings::workload, {pool[random_.below(pool.size())].name});
  }

  void mark_often() {
    choose(&Settings::mode, {std::string(name_of(Mode::Single))});
    choose(&PolicySettings::heuristic, {std::string(name_of(Heuristic::Adaptive))});
    choose(&PolicySettings::trigger, {std::string(built_in::kStatisticsTrigger)});
    if (const auto length = Config(choices)->duration)
      choose(&PolicySettings::guaranteed_interval, {*length / kMarksInALeakHunt});
  }

  void choose_load() {
    choose(&Settings::threads, {1UL, 2UL, 2UL, 3UL, 4UL, 8UL, 16UL});
    choose(&Settings::warmup, {Duration()});
    if (random_.chance(0.6)) choose(&Settings::rate, {0.0});

    const Config load = before_the_heap_is_drawn(choices);
    if (load->simulate) choose(&Settings::cores, {2UL, 3UL, 4UL, 8UL});
    // Only a workload that sizes itself is known to fit a heap that the user has not seen.
    const auto is_live = [](const auto& parameter) { return parameter.first == "live"; };
    if (!load->parameters.entries.contains("live") ||
        !std::ranges::all_of(fixed_.parameters, is_live))
      return;
    using Sizes = std::vector<Value>;
    choose(&Settings::heap, load->simulate ? Sizes{16_MiB, 24_MiB, 32_MiB}
                                           : Sizes{32_MiB, 64_MiB, 128_MiB, 256_MiB});
    if (!fixed_.has(&Settings::heap) && random_.chance(0.25))
      choose(&Settings::region_size, {32_KiB, 128_KiB});
    choices.parameters.set("live",
                           {std::to_string(random_.between(10, 50)), Source::Implied, "live"});
  }

  void choose_faults() {
    if (fixed_.has(&Settings::faults)) return;
    constexpr std::array kProbabilities = {0.001, 0.01, 0.05};
    for (const Fault fault : all_of<Fault>()) {
      if (!random_.chance(0.25)) continue;
      choices.imply(&Settings::faults,
                    fmt::format("{}={}", name_of(fault),
                                kProbabilities[random_.below(kProbabilities.size())]));
    }
  }
};

}  // namespace

Config draw_case(const Choices& fixed, CaseKind kind, Random& random) {
  return first_sound_draw([&](int attempt) {
    // A hunt gives way to what is fixed, such as an option of the old generation.
    const bool gives_way = kind == CaseKind::LeakHunt && attempt > kMostDraws / 2;
    return CaseDraw(fixed, random).take(gives_way ? CaseKind::Steady : kind);
  });
}

}  // namespace evaclab
