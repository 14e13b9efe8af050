#include "harness/config/pasted/jvm_translation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <set>

#include "harness/config/jvm/jvm_flag_table.hpp"
#include "harness/config/jvm/launcher_line.hpp"
#include "harness/config/pasted/pasted_words.hpp"
#include "harness/support/edit_distance.hpp"

namespace evaclab::jvm {
namespace {

using enum Unused::Why;
using java::kMemoryFlags;

const std::string kPrefix = "Shenandoah";
constexpr std::string_view kAdaptiveTenuring = "ShenandoahGenerationalAdaptiveTenuring";

/// Where two flags set one option, the JVM goes by the winner, whatever their order.
struct Rivals {
  std::string_view winner;
  std::string_view losers;
  /// Absent for both modes.
  std::optional<bool> generational;
};

constexpr auto kRivals = std::to_array<Rivals>({
    {"MaxHeapSize", kMemoryFlags},
    {"MaxNewSize", "NewSize NewRatio ShenandoahMinYoungPercentage"},
    {"NewSize", "NewRatio ShenandoahMinYoungPercentage"},
    {"NewRatio", "ShenandoahMinYoungPercentage"},
    {"ShenandoahGenerationalMaxTenuringAge", "MaxTenuringThreshold"},
    {"ShenandoahGenerationalEvacWaste", "ShenandoahEvacWaste", true},
    {"ShenandoahEvacWaste", "ShenandoahGenerationalEvacWaste", false},
    {"ShenandoahGuaranteedYoungGCInterval", "ShenandoahGuaranteedGCInterval", true},
    {"ShenandoahGuaranteedGCInterval", "ShenandoahGuaranteedYoungGCInterval", false},
});

/// The JVM takes hexadecimal, and k, m or g, in any whole number.
std::string in_decimal(const std::string& typed) {
  const std::string text = lower_case(typed);
  const bool is_hex = text.starts_with("0x");
  std::uint64_t number = 0;
  const auto [unit, error] = std::from_chars(text.data() + (is_hex ? 2 : 0),
                                             text.data() + text.size(), number, is_hex ? 16 : 10);
  if (error != std::errc() || (*unit != '\0' && !matches_any(unit, "[kmgt]"))) return typed;
  const std::size_t shift = *unit == '\0' ? 0 : 10 * (1 + std::string_view("kmgt").find(*unit));
  return (number << shift >> shift) == number ? std::to_string(number << shift) : typed;
}

template <class T>
T value_of(const JvmFlag& flag, const Domain& domain) {
  return std::get<T>(blaming(flag.typed, [&] { return domain.parse(in_decimal(flag.value)); }));
}

std::vector<std::string> shenandoah_flags() {
  std::vector<std::string> names = split(kBystanders, ' ');
  for (const Counterpart& counterpart : kCounterparts) names.emplace_back(counterpart.flag);
  for (const Translation& translation : kTranslations) names.emplace_back(translation.flag);
  for (const std::string& name : split(kUnmodelled, ' ')) names.push_back(kPrefix + name);
  std::erase_if(names, [](const auto& name) { return name.find(kPrefix) == std::string::npos; });
  return names;
}

/// The slip may be in the prefix itself, or the prefix left out.
void refuse_if_meant_for_shenandoah(const JvmFlag& flag) {
  static const std::vector<std::string> known = shenandoah_flags();
  const std::string name = lower_case(flag.name);
  const std::string prefix = lower_case(kPrefix);
  if (name.starts_with('-') && !name.starts_with("-xx")) return;
  if (std::ranges::count(known, flag.name) > 0) {
    throw UsageError(flag.typed + " has no counterpart here, and would change a JVM's run");
  }
  const std::string start = name.substr(name.starts_with("use") ? 3 : 0, prefix.size());
  if (name.find(prefix) != std::string::npos || edit_distance(start, prefix) <= 3 ||
      std::ranges::count(known, kPrefix + flag.name) > 0) {
    throw UsageError(flag.typed + ": " + unknown_name("Shenandoah flag", flag.name, known));
  }
}

class Translator {
 public:
  Translator(const std::vector<JvmFlag>& flags, Choices& choices)
      : earlier_(choices), choices_(choices) {
    std::set<std::string> seen;
    for (const JvmFlag& flag : std::views::reverse(flags)) {
      if (seen.insert(flag.name).second) flags_.push_back(flag);
    }
    std::ranges::reverse(flags_);
    // Other flags depend on the heap and the mode, and the workers on all that sets them.
    std::ranges::stable_sort(flags_, {}, [](const JvmFlag& flag) {
      if (flag.name == "ActiveProcessorCount") return 2;
      return matches_any(flag.name, "MaxHeapSize M??RAM* ShenandoahGCMode") ? 0 : 1;
    });
  }

  std::vector<Unused> adopt_all(Refusals& refusals) && {
    for (const JvmFlag& flag : flags_) refusals.attempt([&] { adopt(flag); });
    return std::move(unused_);
  }

 private:
  void adopt(const JvmFlag& flag) {
    refuse_other_collector(flag);
    if (gives_way(flag) || adopt_dependent(flag) || adopt_counterpart(flag) ||
        adopt_translation(flag)) {
      return;
    }
    if (!matches_any(flag.name, kBystanders)) refuse_if_meant_for_shenandoah(flag);
    unused_.push_back({flag, NoCounterpart});
  }

  const JvmFlag* find(std::string_view name) const {
    const auto found = std::ranges::find(flags_, name, &JvmFlag::name);
    return found == flags_.end() ? nullptr : &*found;
  }

  bool has(std::string_view name, std::string_view value) const {
    return find(name) != nullptr && find(name)->value == value;
  }

  bool set(const JvmFlag& flag, const std::string& name, const std::string& text) {
    const OptionRef option = option_named(name);
    if (earlier_.has(option) && !option->repeats && earlier_.last(option).origin == "--" + name &&
        earlier_.last(option).source == Source::CommandLine) {
      unused_.push_back({flag, LongOption, "--" + name});
      return false;
    }
    choices_.set(option, {.text = text, .origin = flag.typed});
    return true;
  }

  void imply(const JvmFlag& flag, OptionRef option, const Value& value) {
    choices_.set(option, {spell(value), Source::Implied, flag.typed});
  }

  void refuse_other_collector(const JvmFlag& flag) const {
    const bool leaves = flag.name == "UseShenandoahGC" && flag.value == "off";
    if (leaves ? has("UseEpsilonGC", "on")
               : flag.value == "off" || !matches_any(flag.name, kOtherCollectors)) {
      return;
    }
    throw UsageError(flag.typed + " chooses another collector, which has no counterpart here");
  }

  bool gives_way(const JvmFlag& flag) {
    for (const Rivals& rivals : kRivals) {
      if (find(rivals.winner) == nullptr || !matches_any(flag.name, rivals.losers)) continue;
      const bool generational = choices_.chosen().mode != Mode::Single;
      if (rivals.generational.value_or(generational) != generational) continue;
      unused_.push_back({flag, Outranked, std::string(rivals.winner)});
      return true;
    }
    return false;
  }

  /// Flags whose meaning takes some arithmetic, or depends on another.
  bool adopt_dependent(const JvmFlag& flag) {
    if (matches_any(flag.name, kMemoryFlags)) {
      adopt_share_of_memory(flag);
    } else if (flag.name == "ActiveProcessorCount") {
      adopt_processors(flag);
    } else if (flag.name == "NewRatio") {
      const auto ratio = value_of<std::uint64_t>(flag, Domain::count(1, 99));
      set(flag, "young", spell(100 / static_cast<double>(ratio + 1)));
    } else if (flag.name == "NewSize" || flag.name == "MaxNewSize") {
      adopt_young_size(flag);
    } else if (flag.name == "InitialTenuringThreshold" && !has(kAdaptiveTenuring, "off")) {
      unused_.push_back({flag, find(kAdaptiveTenuring) != nullptr ? AlwaysSo : Outranked,
                         std::string(kAdaptiveTenuring)});
    } else if (flag.name == "InitialTenuringThreshold") {
      fix_tenuring_age(flag, flag.value);
    } else if (flag.name == kAdaptiveTenuring && flag.value == "off") {
      if (find("InitialTenuringThreshold") == nullptr) fix_tenuring_age(flag, "7");
    } else {
      return false;
    }
    return true;
  }

  void fix_tenuring_age(const JvmFlag& flag, const std::string& age) {
    for (const char* option : {"min-tenuring-age", "max-tenuring-age"}) set(flag, option, age);
  }

  void adopt_share_of_memory(const JvmFlag& flag) {
    const Bytes heap = java::heap_from_memory(flags_);
    const JvmFlag* memory = find("MaxRAM");
    if (memory == nullptr || memory == &flag) set(flag, "heap", spell(heap));
  }

  /// Shenandoah's rule for its workers.
  void adopt_processors(const JvmFlag& flag) {
    if (flag.value == "-1" || flag.value == "0") return unused_.push_back({flag, AlwaysSo});
    const auto count = value_of<std::uint64_t>(flag, OptionRef(&Settings::cores)->domain);
    if (!set(flag, "cores", spell(count))) return;
    const Settings given = choices_.chosen();
    std::uint64_t concurrent = count / 4;
    std::uint64_t parallel = count / 2;
    if (choices_.has(&Settings::parallel_gc_threads))
      concurrent = std::min<std::uint64_t>(concurrent, given.parallel_gc_threads);
    if (choices_.has(&Settings::gc_threads))
      parallel = std::max<std::uint64_t>(parallel, given.gc_threads);
    imply(flag, &Settings::gc_threads, std::max<std::uint64_t>(concurrent, 1));
    imply(flag, &Settings::parallel_gc_threads, std::max<std::uint64_t>(parallel, 1));
  }

  void adopt_young_size(const JvmFlag& flag) {
    if (!choices_.has(&Settings::heap)) {
      // Then that flag has been refused.
      if (find("MaxHeapSize") != nullptr) return;
      throw UsageError(fmt::format("{} needs -Xmx; or give --young PERCENT", flag.typed));
    }
    const Bytes heap = choices_.chosen().heap;
    const auto young = value_of<Bytes>(flag, Domain::size(Bytes(1), heap));
    set(flag, "young", spell(100 * (young / heap)));
    if (flag.name == "MaxNewSize")
      imply(flag, option_named("generation-sizing"), std::string("fixed"));
  }

  bool adopt_counterpart(const JvmFlag& flag) {
    const auto* found = std::ranges::find(kCounterparts, flag.name, &Counterpart::flag);
    if (found == kCounterparts.end()) return false;
    // A refusal should quote a size as it was typed.
    const bool is_plain_size = flag.name.ends_with("Size") && !matches_any(flag.value, "0[xX]*");
    set(flag, std::string(found->option),
        (is_plain_size ? flag.value : in_decimal(flag.value)) + std::string(found->unit));
    return true;
  }

  bool adopt_translation(const JvmFlag& flag) {
    std::vector<std::string> values;
    for (const Translation& translation : kTranslations) {
      if (translation.flag != flag.name) continue;
      values.emplace_back(translation.value);
      if (translation.value != in_decimal(flag.value)) continue;
      if (translation.options.empty()) {
        unused_.push_back({flag, AlwaysSo});
        return true;
      }
      for (const std::string& assignment : split(translation.options, ' ')) {
        const auto [option, text] = split_assignment(assignment);
        set(flag, option, text);
      }
      return true;
    }
    if (values.empty()) return false;
    throw UsageError(fmt::format("{} has no counterpart: here {} can only be {}", flag.typed,
                                 flag.name, joined(values, " or ")));
  }

  std::vector<JvmFlag> flags_;
  std::vector<Unused> unused_;
  const Choices earlier_;
  Choices& choices_;
};

}  // namespace

std::vector<Unused> translate(const std::vector<JvmFlag>& flags, Choices& choices,
                              Refusals& refusals) {
  return Translator(flags, choices).adopt_all(refusals);
}

std::vector<std::string> options_of(const std::string& flag) {
  if (matches_any(flag, kMemoryFlags)) return {"heap"};
  if (flag == "ActiveProcessorCount") return {"cores"};
  if (matches_any(flag, "NewSize MaxNewSize NewRatio")) return {"young"};
  if (flag == kAdaptiveTenuring ||
      matches_any(flag, "InitialTenuringThreshold AlwaysTenure NeverTenure"))
    return {"min-tenuring-age", "max-tenuring-age"};
  const auto* counterpart = std::ranges::find(kCounterparts, flag, &Counterpart::flag);
  if (counterpart != kCounterparts.end()) return {std::string(counterpart->option)};
  const auto* translation = std::ranges::find(kTranslations, flag, &Translation::flag);
  if (translation == kTranslations.end() || translation->options.empty()) return {};
  return {split_assignment(translation->options).first};
}

}  // namespace evaclab::jvm
