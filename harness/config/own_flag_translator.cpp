#include <fmt/core.h>

#include <array>

#include "harness/config/flag_translator.hpp"

namespace evaclab::jvm {
namespace {

/// Where two flags set one option, the JVM goes by the winner, whatever their order.
struct Rivals {
  std::string_view winner;
  std::string_view losers;
  /// Absent for both modes.
  std::optional<bool> generational;
};

constexpr auto kRivals = std::to_array<Rivals>({
    {"MaxNewSize", "NewSize NewRatio ShenandoahMinYoungPercentage"},
    {"NewSize", "NewRatio ShenandoahMinYoungPercentage"},
    {"NewRatio", "ShenandoahMinYoungPercentage"},
    {"ShenandoahGenerationalMaxTenuringAge", "MaxTenuringThreshold"},
    {"ShenandoahGenerationalEvacWaste", "ShenandoahEvacWaste", true},
    {"ShenandoahEvacWaste", "ShenandoahGenerationalEvacWaste", false},
    {"ShenandoahGuaranteedYoungGCInterval", "ShenandoahGuaranteedGCInterval", true},
    {"ShenandoahGuaranteedGCInterval", "ShenandoahGuaranteedYoungGCInterval", false},
});

class OwnTranslator final : public Translator {
 public:
  OwnTranslator(const ChosenFlags& flags, Preset preset, std::optional<Bytes> first_heap,
                Choices& choices)
      : Translator(flags, preset, choices), first_heap_(first_heap) {}

 private:
  bool adopt_specially(const ChosenFlag& flag) override {
    if (has_a_winning_rival(flag)) return true;
    if (flag.name == "NewRatio") {
      const auto ratio = value_of<std::uint64_t>(flag, Domain::count(1, 99));
      set(flag, "young", spell(100 / static_cast<double>(ratio + 1)));
    } else if (flag.name == "NewSize" || flag.name == "MaxNewSize") {
      adopt_young_size(flag);
    } else {
      // Their zero leaves the choice to a rule.
      return matches_any(flag.name, "ShenandoahRegionSize ShenandoahAllocationThreshold") &&
             flag.value == "0" && pass_over(flag, Unused::Why::AlwaysSo);
    }
    return true;
  }

  void adopt_value(const ChosenFlag& flag, const Flag& row) override {
    if (find_option(row.setting) == nullptr && !own_policies_declare(row.setting))
      return adopt_leftover(flag, row);
    set(flag, std::string(row.setting),
        blaming(flag.origin, [&] { return value_for_setting(row, flag.value); }));
  }

  void adopt_leftover(const ChosenFlag& flag, const Flag& row) override {
    if (!flag.name.starts_with("Shenandoah") || matches_any(flag.name, kBystanders)) {
      pass_over(flag, Unused::Why::NoCounterpart);
    } else if (!row.usual.empty() && in_decimal(flag.value) == row.usual) {
      pass_over(flag, Unused::Why::AlwaysSo);
    } else {
      throw UsageError(
          fmt::format("{} has no counterpart under --preset {}, and would change a JVM's run{}",
                      flag.origin, name_of(preset()),
                      row.builds.jdk25   ? "; --preset jdk25 takes it"
                      : row.builds.jdk27 ? "; --preset jdk27 takes it"
                                         : ""));
    }
  }

  /// A varied flag replaces a pasted one, and comes after it.
  bool has_a_winning_rival(const ChosenFlag& flag) {
    const bool generational = choices().chosen().mode != Mode::Single;
    return std::ranges::any_of(kRivals, [&](const Rivals& rivals) {
      const ChosenFlag* winner = find(rivals.winner);
      return winner != nullptr && matches_any(flag.name, rivals.losers) &&
             (winner->is_varied() || !flag.is_varied()) &&
             rivals.generational.value_or(generational) == generational &&
             gives_way(flag, rivals.winner);
    });
  }

  /// It keeps its share when the heap is varied or sought.
  void adopt_young_size(const ChosenFlag& flag) {
    const ChosenFlag* pasted = find("MaxHeapSize");
    if (!choices().has(&Settings::heap)) {
      // Then that flag has been refused.
      if (pasted != nullptr) return;
      throw UsageError(fmt::format("{} needs -Xmx; or give --young PERCENT", flag.origin));
    }
    Bytes heap = choices().chosen().heap;
    if (!flag.is_varied()) {
      heap = pasted != nullptr && !pasted->is_varied() ? value_of<Bytes>(*pasted, {Bytes()})
                                                       : first_heap_.value_or(heap);
    }
    const auto young = value_of<Bytes>(flag, Domain::size(Bytes(1), heap));
    set(flag, "young", spell(100 * (young / heap)));
    if (flag.name == "MaxNewSize")
      imply(flag, &PolicySettings::generation_sizing, std::string(built_in::kFixedSizing));
  }

  std::optional<Bytes> first_heap_;
};

}  // namespace

std::vector<Unused> translate_for_own_preset(const ChosenFlags& flags, Preset preset,
                                             std::optional<Bytes> first_heap, Choices& choices,
                                             Refusals& refusals) {
  return OwnTranslator(flags, preset, first_heap, choices).adopt_all(refusals);
}

}  // namespace evaclab::jvm
