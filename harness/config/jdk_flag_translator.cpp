#include <fmt/core.h>

#include <algorithm>

#include "harness/config/flag_translator.hpp"
#include "harness/config/jvm/launcher_line.hpp"
#include "harness/config/jvm/region_ergonomics.hpp"

namespace evaclab::jvm {
namespace {

class JdkTranslator final : public Translator {
 public:
  JdkTranslator(const ChosenFlags& flags, Preset preset, Choices& choices)
      : Translator(flags, preset, choices), all_(flags.begin(), flags.end()) {}

  /// A heap that flags give is rounded up to the JVM's regions.
  void align_heap() const {
    if (!choices().has(&Settings::heap)) return;
    const Choice heap = choices().last(&Settings::heap);
    if (!comes_from_a_flag(heap)) return;
    if (!choices().has(&Settings::region_size)) {
      const Bytes size = blaming(heap.origin, [&] { return region_size_for(heap_size(), {}); });
      choices().set(&Settings::region_size, {spell(size), Source::Implied, heap.origin});
    }
    const RegionSize region = choices().chosen().region_size;
    choices().set(&Settings::heap,
                  {spell(region * region.ceil(heap_size())), heap.source, heap.origin});
  }

 private:
  bool adopt_specially(const ChosenFlag& flag) override {
    refuse_contradictions(flag);
    if (const std::string why = why_ignored(flag.name); !why.empty())
      return pass_over(flag, Unused::Why::Ignored, why);
    if (matches_any(flag.name, kRegionFlags) || flag.name == "UseTransparentHugePages") {
      adopt_region_size(flag);
    } else if (matches_any(flag.name, "NewSize MaxNewSize NewRatio ShenandoahM??YoungPercentage")) {
      adopt_young_bound(flag);
    } else {
      // Its zero leaves the choice to the heuristic.
      return flag.name == "ShenandoahAllocationThreshold" && in_decimal(flag.value) == "0" &&
             pass_over(flag, Unused::Why::AlwaysSo);
    }
    return true;
  }

  /// Where the JVM has no bound, the setting's own is so far out that it means the same.
  void adopt_value(const ChosenFlag& flag, const Flag& row) override {
    std::string text = value_for_setting(row, flag.value);
    if (row.range.most == kNoBound && row.type >= FlagType::Number && row.type != FlagType::Size) {
      const Option* option = find_option(row.setting);
      const Domain domain =
          option != nullptr ? option->domain : Domain::of(*declared_parameter(row.setting));
      const Value value = Domain{domain.type}.parse(text);
      text = spell(std::clamp(value, domain.least.value_or(value), domain.most.value_or(value)));
    }
    set(flag, std::string(row.setting), text);
  }

  void adopt_leftover(const ChosenFlag& flag, const Flag& /*row*/) override {
    if (flag.name != "UseShenandoahGC") pass_over(flag, Unused::Why::NoCounterpart);
  }

  void fix_tenuring_age(const ChosenFlag& flag, const std::string& age) override {
    Translator::fix_tenuring_age(flag, age == "0" ? "1" : age);
  }

  Bytes heap_size() const { return choices().chosen().heap; }

  std::string value_in_force(std::string_view name) const {
    if (name != "ShenandoahGCMode")
      return find(name) != nullptr ? in_decimal(find(name)->value)
                                   : std::string(find_flag(name)->usual);
    const Settings settings = choices().chosen();
    if (settings.mode == Mode::Generational) return "generational";
    return has(name, "passive") ? "passive" : "satb";
  }

  std::string why_ignored(const std::string& name) const {
    // Only a debug build reads it.
    if (name == "ShenandoahOOMDuringEvacALot") return "Shenandoah ignores " + name;
    if (preset() == Preset::Jdk27 && matches_any(name, "NewSize MaxNewSize NewRatio"))
      return "JDK 27 ignores " + name;
    return why_shenandoah_ignores(name, [&](const char* other) { return value_in_force(other); });
  }

  void refuse_contradictions(const ChosenFlag& flag) const {
    const auto refuse_if = [&](bool wrong, const std::string& complaint) {
      if (wrong)
        throw UsageError(fmt::format("{}: {} {}", flag.origin, jdk_name(preset()), complaint));
    };
    const auto exceeds = [&](std::string_view name, std::string_view other) {
      const std::string bound = value_in_force(other);
      return flag.name == name && !bound.empty() &&
             std::stoull(in_decimal(flag.value)) > std::stoull(bound);
    };
    const std::string mode = value_in_force("ShenandoahGCMode");
    if (flag.name.ends_with("Barrier")) {
      const bool is_card = flag.name == "ShenandoahCardBarrier";
      refuse_if((is_card || mode != "passive") &&
                    (flag.value == "on") != (!is_card || mode == "generational"),
                "refuses that in " + mode + " mode");
    }
    refuse_if(flag.name == "ShenandoahGCHeuristics" && mode == "satb" &&
                  !matches_any(flag.value, "adaptive static compact aggressive"),
              "takes adaptive, static, compact or aggressive");
    refuse_if(exceeds("ConcGCThreads", "ParallelGCThreads"), "takes at most ParallelGCThreads");
    refuse_if(mode == "generational" && exceeds("ShenandoahGenerationalMinTenuringAge",
                                                "ShenandoahGenerationalMaxTenuringAge"),
              "takes at most ShenandoahGenerationalMaxTenuringAge");
    // Whoever varies or seeks the heap means the initial one to follow.
    const ChosenFlag* heap = find("MaxHeapSize");
    refuse_if(exceeds("InitialHeapSize", "MaxHeapSize") && !heap->is_varied() &&
                  choices().has(&Settings::heap) &&
                  comes_from_a_flag(choices().last(&Settings::heap)),
              "takes at most -Xmx");
  }

  void adopt_region_size(const ChosenFlag& flag) {
    if (flag.value == "off") {
      pass_over(flag, Unused::Why::AlwaysSo);
      return;
    }
    const bool is_fixed = value_in_force("ShenandoahRegionSize") != "0";
    if (is_fixed && flag.name == "ShenandoahTargetNumRegions" &&
        gives_way(flag, "ShenandoahRegionSize"))
      return;
    const bool keeps_chosen = choices().has(&Settings::region_size) &&
                              std::ranges::none_of(all_, [](const JvmFlag& each) {
                                return matches_any(each.name, kRegionFlags);
                              });
    const Bytes size =
        keeps_chosen ? choices().chosen().region_size.bytes() : region_size_for(heap_size(), all_);
    set(flag, "region-size",
        spell(has("UseTransparentHugePages", "on") ? with_huge_pages(size, heap_size()) : size));
  }

  /// Sizes outrank the ratio, and that the percentages.
  void adopt_young_bound(const ChosenFlag& flag) {
    const auto number_in = [](const ChosenFlag& given) {
      return std::stod(in_decimal(given.value));
    };
    const auto share_of = [&](const ChosenFlag* size) {
      return size != nullptr ? std::min(100 * number_in(*size) / heap_size().as_double(), 100.0)
                             : 0;
    };
    const ChosenFlag* least = find("NewSize");
    if (flag.name == "NewSize") {
      set(flag, "young", spell(share_of(least)));
    } else if (flag.name == "MaxNewSize") {
      const double share = std::max(share_of(&flag), share_of(least));
      set(flag, "max-young", spell(share));
      if (share < preset_settings(preset(), Mode::Generational).young.value)
        imply(flag, &PolicySettings::young, share);
    } else if (flag.name == "NewRatio") {
      if (gives_way(flag, "MaxNewSize") || gives_way(flag, "NewSize")) return;
      for (const char* bound : {"young", "max-young"})
        set(flag, bound, spell(100 / (number_in(flag) + 1)));
    } else {
      const bool is_upper = flag.name == "ShenandoahMaxYoungPercentage";
      const bool has_size = least != nullptr || find("MaxNewSize") != nullptr;
      if (gives_way(flag, !has_size ? "NewRatio" : is_upper ? "MaxNewSize" : "NewSize")) return;
      set(flag, is_upper ? "max-young" : "young", spell(number_in(flag)));
    }
  }

  std::vector<JvmFlag> all_;
};

}  // namespace

std::vector<Unused> translate_for_jdk(const ChosenFlags& flags, Preset preset, Choices& choices,
                                      Refusals& refusals) {
  const ChosenFlag* lenient = last_named(flags, "IgnoreUnrecognizedVMOptions");
  std::vector<Unused> unused;
  ChosenFlags taken;
  // The JVM checks each flag as it reads it, even if a later one replaces it.
  for (const ChosenFlag& flag : flags) {
    const Flag* row = find_flag(flag.name);
    if (row != nullptr && !row->builds.include(preset)) {
      const std::string lack = fmt::format("{} has no {}", jdk_name(preset), flag.name);
      if (lenient == nullptr || lenient->value != "on") {
        refusals.add(fmt::format("{}: {}{}", flag.origin, lack,
                                 matches_any(flag.name, kFivePrsFlags)
                                     ? "; it is the five PRs', and those are --preset genshen"
                                     : ""));
      }
      unused.push_back({{flag.origin, flag.name, flag.value}, Unused::Why::Ignored, lack});
      continue;
    }
    refusals.attempt([&] {
      if (row != nullptr) blaming(flag.origin, [&] { check_as_a_jdk_does(*row, flag); });
      taken.push_back(flag);
      if (flag.typed.starts_with("-Xmn")) taken.emplace_back(flag).name = "NewSize";
    });
  }
  JdkTranslator translator(taken, preset, choices);
  std::ranges::move(translator.adopt_all(refusals), std::back_inserter(unused));
  refusals.attempt([&] { translator.align_heap(); });
  return unused;
}

}  // namespace evaclab::jvm
