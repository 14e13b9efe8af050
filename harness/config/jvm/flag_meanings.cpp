#include "harness/config/jvm/flag_meanings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "harness/config/jvm/launcher_line.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"
#include "policies/registry.hpp"

namespace evaclab::jvm {
namespace {

/// Shenandoah ignores `flags` while `setting` matches `values`.
struct Condition {
  std::string_view flags;
  const char* setting;
  std::string_view values;
};

constexpr std::string_view kNeverRead =
    "ShenandoahOldCompactionReserve ShenandoahCoalesceChance MaxTenuringThreshold AlwaysTenure "
    "NeverTenure SurvivorRatio MaxGCPauseMillis";

constexpr auto kShenandoahIgnores = std::to_array<Condition>({
    {"ShenandoahGenerational* Shenandoah*Old* Shenandoah*Young* ShenandoahPromo* "
     "ShenandoahExpedite* ShenandoahAging* ShenandoahIgnoreGarbageThreshold "
     "InitialTenuringThreshold NewSize MaxNewSize NewRatio",
     "ShenandoahGCMode", "satb iu passive"},
    {"ShenandoahGCHeuristics ShenandoahGuaranteedGCInterval ShenandoahAllocationThreshold",
     "ShenandoahGCMode", "generational passive"},
    {"ShenandoahAdaptive* ShenandoahLearningSteps ShenandoahInitFreeThreshold "
     "ShenandoahAllocSpikeFactor ShenandoahMinFreeThreshold ShenandoahPacing?*",
     "ShenandoahGCMode", "passive"},
    {"ShenandoahPacing?*", "ShenandoahPacing", "off"},
    {"ShenandoahUncommitDelay", "ShenandoahUncommit", "off"},
    {"ShenandoahVerifyLevel", "ShenandoahVerify", "off"},
    {"InitialTenuringThreshold", "ShenandoahGenerationalAdaptiveTenuring", "on"},
    {"ShenandoahGenerationalM??TenuringAge ShenandoahGenerationalTenuring* "
     "ShenandoahGenerationalCensus*",
     "ShenandoahGenerationalAdaptiveTenuring", "off"},
});

/// Absent for what is no whole number.
std::optional<std::uint64_t> whole_number_in(const std::string& typed) {
  const std::string text = lower_case(typed);
  const bool is_hex = text.starts_with("0x");
  std::uint64_t number = 0;
  const auto [unit, error] = std::from_chars(text.data() + (is_hex ? 2 : 0),
                                             text.data() + text.size(), number, is_hex ? 16 : 10);
  if (error != std::errc() || (*unit != '\0' && !matches_any(unit, "[kmgt]"))) return std::nullopt;
  const std::size_t shift = *unit == '\0' ? 0 : 10 * (1 + std::string_view("kmgt").find(*unit));
  return (number << shift >> shift) == number ? std::optional(number << shift) : std::nullopt;
}

double amount_in(const std::string& value) {
  return std::get<double>(Domain{0.0}.parse(in_decimal(value)));
}

std::string value_for_flag(const Flag& row, const Value& value) {
  if (const auto* time = std::get_if<Duration>(&value)) {
    if (row.type == FlagType::Hertz) return spell(*time < kLongestTime ? 1 / to_seconds(*time) : 0);
    return spell(std::chrono::duration<double, std::milli>(*time).count() /
                 (row.type == FlagType::Seconds ? 1000 : 1));
  }
  const auto* size = std::get_if<Bytes>(&value);
  if (size == nullptr) return spell(value);
  if (row.type == FlagType::HeapWords) return spell(to_words(*size).count());
  // Sizes are in bytes unless they have a short spelling.
  return size->count() % (1_KiB).count() != 0 ? spell(size->count()) : spell(value);
}

/// The option of a translation that has just one; else empty.
std::string only_option_of(const Translation& translation) {
  const std::string_view options = translation.options;
  return std::string(
      options.find(' ') == std::string_view::npos ? options.substr(0, options.find('=')) : "");
}

const Parameter* parameter_among(std::string_view name, bool jdk_policies) {
  for (const PolicyType& type : built_in_policies().types()) {
    const auto found = std::ranges::find(type.parameters, name, &Parameter::name);
    if (found != type.parameters.end() && built_in::is_jdk(type.name) == jdk_policies)
      return &*found;
  }
  return nullptr;
}

}  // namespace

std::string jdk_name(Preset jdk) { return "JDK " + std::string(name_of(jdk).substr(3)); }

const Flag* find_flag(std::string_view name) {
  const auto* found = std::ranges::find(kFlags, name, &Flag::name);
  return found == kFlags.end() ? nullptr : found;
}

JvmFlag flag_in(const std::string& typed) {
  const std::string word = matches_any(typed, "-m[sx][0-9]*") ? "-X" + typed.substr(1) : typed;
  JvmFlag flag = parse_jvm_flag(word).value_or(JvmFlag{word, word, ""});
  // It sets both of young's bounds, of which the upper one decides.
  if (word.starts_with("-Xmn")) flag.name = "MaxNewSize";
  return flag;
}

std::string in_decimal(const std::string& typed) {
  const std::optional<std::uint64_t> number = whole_number_in(typed);
  return number ? std::to_string(*number) : typed;
}

void check_as_a_jdk_does(const Flag& row, const JvmFlag& flag) {
  const bool is_switch = matches_any(flag.typed, "-XX:[+-]*");
  if (is_switch != (row.type == FlagType::Switch)) {
    throw UsageError(is_switch ? fmt::format("write -XX:{}=VALUE", row.name)
                               : fmt::format("write -XX:+{0} or -XX:-{0}", row.name));
  }
  if (row.type < FlagType::Number) return;
  const std::optional<std::uint64_t> whole = whole_number_in(flag.value);
  if (row.type >= FlagType::Count && !whole) throw UsageError("the JVM takes a whole number");
  const auto [least, most] = row.range;
  if (const double amount = amount_in(flag.value); amount < least || amount > most) {
    throw UsageError(most == kNoBound ? fmt::format("the JVM takes at least {}", least)
                                      : fmt::format("the JVM takes {} to {}", least, most));
  }
  if (row.name == "GCCardSizeInBytes" && !std::has_single_bit(whole.value_or(0)))
    throw UsageError("the JVM takes a power of two");
}

std::string value_for_setting(const Flag& row, const std::string& value) {
  // A refusal should quote a size as it was typed.
  if (row.type == FlagType::Size && !matches_any(value, "0[xX]*")) return value;
  if (row.type <= FlagType::Size) return in_decimal(value);
  const double amount = amount_in(value);
  if (amount < 0) throw UsageError("the value is negative");
  if (row.type == FlagType::HeapWords) return spell(kWordSize.scaled(std::min(amount, 1e15)));
  const double seconds = row.type == FlagType::Hertz    ? (amount > 0 ? 1 / amount : kNoBound)
                         : row.type == FlagType::Millis ? amount / 1000
                                                        : amount;
  return spell(from_seconds(std::min(seconds, to_seconds(kLongestTime))));
}

const Parameter* declared_parameter(std::string_view name) {
  const Parameter* of_jdk = parameter_among(name, true);
  return of_jdk != nullptr ? of_jdk : parameter_among(name, false);
}

bool own_policies_declare(std::string_view parameter) {
  return parameter_among(parameter, false) != nullptr;
}

std::vector<const Flag*> flags_of(std::string_view setting) {
  std::vector<const Flag*> flags;
  for (const Flag& row : kFlags) {
    const auto translates = [&](const Translation& translation) {
      return translation.flag == row.name && only_option_of(translation) == setting;
    };
    if (row.setting == setting || std::ranges::any_of(kTranslations, translates))
      flags.push_back(&row);
  }
  return flags;
}

std::vector<JvmFlag> flags_for(std::string_view setting, const Value& value) {
  std::vector<JvmFlag> flags;
  for (const Flag& row : kFlags) {
    if (row.setting != setting) continue;
    const std::string text = value_for_flag(row, value);
    flags.push_back(flag_in(setting == "heap" ? "-Xmx" + text : spell_jvm_flag(row.name, text)));
  }
  for (const Translation& translation : kTranslations) {
    if (translation.options == fmt::format("{}={}", setting, spell(value)))
      flags.push_back(flag_in(spell_jvm_flag(translation.flag, translation.value)));
  }
  return flags;
}

std::optional<JvmFlag> flag_for(std::string_view setting, const Value& value, Preset jdk,
                                Mode mode) {
  if (setting == "heuristic" && spell(value) == name_of(Heuristic::Passive)) {
    if (mode != Mode::Single) return std::nullopt;
    return flag_in("-XX:ShenandoahGCMode=passive");
  }
  const auto value_of = [&](std::string_view other) {
    if (other == "ShenandoahGCMode")
      return std::string(mode == Mode::Single ? "satb" : "generational");
    return std::string(find_flag(other)->usual);
  };
  const std::string assignment = fmt::format("{}={}", setting, spell(value));
  const auto* translation = std::ranges::find(kTranslations, assignment, &Translation::options);
  if (translation != kTranslations.end() && !translation->builds.include(jdk)) return std::nullopt;
  for (const JvmFlag& flag : flags_for(setting, value)) {
    const Flag& row = *find_flag(flag.name);
    if (!row.builds.include(jdk) || !why_shenandoah_ignores(flag.name, value_of).empty()) continue;
    try {
      check_as_a_jdk_does(row, flag);
      return flag;
    } catch (const UsageError&) {
      return std::nullopt;
    }
  }
  return std::nullopt;
}

std::string unlocking_switch(const JvmFlag& flag) {
  const Flag* row = find_flag(flag.name);
  Unlock unlock = row != nullptr ? row->unlock : Unlock::None;
  // Here it is the value that is locked.
  if (matches_any(flag.typed, "*GCMode=passive *GCHeuristics=aggressive"))
    unlock = Unlock::Diagnostic;
  if (flag.typed.ends_with("GCMode=iu")) unlock = Unlock::Experimental;
  if (unlock == Unlock::None) return "";
  return unlock == Unlock::Diagnostic ? "UnlockDiagnosticVMOptions" : "UnlockExperimentalVMOptions";
}

std::vector<std::string> options_of(const std::string& flag) {
  if (matches_any(flag, java::kMemoryFlags)) return {"heap"};
  if (flag == "ActiveProcessorCount") return {"cores"};
  if (matches_any(flag, "NewSize MaxNewSize NewRatio")) return {"young"};
  if (matches_any(flag, "*AdaptiveTenuring InitialTenuringThreshold AlwaysTenure NeverTenure"))
    return {"min-tenuring-age", "max-tenuring-age"};
  if (const Flag* row = find_flag(flag); row != nullptr && !row->setting.empty())
    return {std::string(row->setting)};
  const auto* translation = std::ranges::find(kTranslations, flag, &Translation::flag);
  if (translation == kTranslations.end() || translation->options.empty()) return {};
  return {split_assignment(translation->options).first};
}

std::string why_shenandoah_ignores(const std::string& flag,
                                   const std::function<std::string(const char*)>& value_of) {
  if (matches_any(flag, kNeverRead)) return "Shenandoah ignores " + flag;
  for (const Condition& condition : kShenandoahIgnores) {
    if (!matches_any(flag, condition.flags)) continue;
    if (const std::string value = value_of(condition.setting);
        matches_any(value, condition.values)) {
      return fmt::format("Shenandoah ignores {} with {}", flag,
                         spell_jvm_flag(condition.setting, value));
    }
  }
  return "";
}

}  // namespace evaclab::jvm
