#include "harness/config/flag_translator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "harness/config/jvm/launcher_line.hpp"
#include "harness/support/edit_distance.hpp"

namespace evaclab::jvm {
namespace {

/// The slip may be in the prefix itself, or the prefix left out.
void refuse_if_meant_for_shenandoah(const ChosenFlag& flag) {
  const std::string name = lower_case(flag.name);
  const std::string prefix = "shenandoah";
  if (name.starts_with('-') && !name.starts_with("-xx")) return;
  const std::string start = name.substr(name.starts_with("use") ? 3 : 0, prefix.size());
  if (name.find(prefix) == std::string::npos && edit_distance(start, prefix) > 3 &&
      find_flag("Shenandoah" + flag.name) == nullptr) {
    return;
  }
  std::vector<std::string> known = names_in(kFlags);
  std::erase_if(known, [](const std::string& each) { return !matches_any(each, "*Shenandoah*"); });
  throw UsageError(flag.origin + ": " + unknown_name("Shenandoah flag", flag.name, known));
}

}  // namespace

const ChosenFlag* last_named(const ChosenFlags& flags, std::string_view name) {
  const auto found = std::ranges::find(flags.rbegin(), flags.rend(), name, &JvmFlag::name);
  return found == flags.rend() ? nullptr : &*found;
}

Translator::Translator(const ChosenFlags& flags, Preset preset, Choices& choices)
    : preset_(preset), earlier_(choices), choices_(choices) {
  std::set<std::string> seen;
  for (const ChosenFlag& flag : std::views::reverse(flags)) {
    if (seen.insert(flag.name).second) flags_.push_back(flag);
  }
  std::ranges::reverse(flags_);
  // Other flags depend on the heap and the mode, and the workers on all that sets them.
  std::ranges::stable_sort(flags_, {}, [](const JvmFlag& flag) {
    if (flag.name == "ActiveProcessorCount") return 2;
    return matches_any(flag.name, "MaxHeapSize M??RAM* ShenandoahGCMode") ? 0 : 1;
  });
}

std::vector<Unused> Translator::adopt_all(Refusals& refusals) {
  for (const ChosenFlag& flag : flags_) refusals.attempt([&] { adopt(flag); });
  return unused_;
}

void Translator::adopt(const ChosenFlag& flag) {
  refuse_other_collector(flag);
  const Flag* row = find_flag(flag.name);
  if (row == nullptr) {
    refuse_if_meant_for_shenandoah(flag);
    pass_over(flag, Unused::Why::NoCounterpart);
    return;
  }
  if (adopt_specially(flag) || adopt_dependent(flag) || adopt_translation(flag)) return;
  row->setting.empty() ? adopt_leftover(flag, *row) : adopt_value(flag, *row);
}

bool Translator::has(std::string_view name, std::string_view value) const {
  return find(name) != nullptr && find(name)->value == value;
}

bool Translator::set(const ChosenFlag& flag, const std::string& setting, const std::string& text) {
  const Option* option = find_option(setting);
  const Choice* rival = nullptr;
  if (option != nullptr && !option->repeats && earlier_.has(*option))
    rival = &earlier_.last(*option);
  if (option == nullptr && earlier_.policy_parameters.contains(setting))
    rival = &earlier_.policy_parameters.at(setting);
  if (rival != nullptr && rival->source >= flag.source) {
    pass_over(flag, Unused::Why::LongOption,
              (option != nullptr ? "--" : "--policy-param ") + setting);
    return false;
  }
  const Choice choice{text, flag.source, flag.origin};
  option != nullptr ? choices_.set(*option, choice)
                    : choices_.policy_parameters.set(setting, choice);
  return true;
}

void Translator::imply(const ChosenFlag& flag, OptionRef option, const Value& value) const {
  choices_.set(option, {spell(value), Source::Implied, flag.origin});
}

bool Translator::pass_over(const ChosenFlag& flag, Unused::Why why, const std::string& reason) {
  unused_.push_back({{flag.origin, flag.name, flag.value}, why, reason});
  return true;
}

bool Translator::gives_way(const ChosenFlag& flag, std::string_view winner) {
  return find(winner) != nullptr && pass_over(flag, Unused::Why::Outranked, find(winner)->origin);
}

void Translator::refuse_other_collector(const ChosenFlag& flag) const {
  const bool leaves = flag.name == "UseShenandoahGC" && flag.value == "off";
  if (leaves ? has("UseEpsilonGC", "on")
             : flag.value == "off" || !matches_any(flag.name, kOtherCollectors)) {
    return;
  }
  throw UsageError(flag.origin + " chooses another collector, which has no counterpart here");
}

/// Flags whose meaning takes some arithmetic, or depends on another.
bool Translator::adopt_dependent(const ChosenFlag& flag) {
  if (matches_any(flag.name, java::kMemoryFlags)) {
    if (!gives_way(flag, "MaxHeapSize")) adopt_share_of_memory(flag);
  } else if (flag.name == "ActiveProcessorCount") {
    adopt_processors(flag);
  } else if (flag.name == "InitialTenuringThreshold" && !has(kAdaptiveTenuring, "off")) {
    pass_over(flag, Unused::Why::Outranked, kAdaptiveTenuring);
  } else if (flag.name == "InitialTenuringThreshold") {
    fix_tenuring_age(flag, in_decimal(flag.value));
  } else if (flag.name == kAdaptiveTenuring && flag.value == "off") {
    if (find("InitialTenuringThreshold") == nullptr) fix_tenuring_age(flag, "7");
  } else {
    return false;
  }
  return true;
}

void Translator::fix_tenuring_age(const ChosenFlag& flag, const std::string& age) {
  for (const char* option : {"min-tenuring-age", "max-tenuring-age"}) set(flag, option, age);
}

void Translator::adopt_share_of_memory(const ChosenFlag& flag) {
  const Bytes heap = java::heap_from_memory({flags_.begin(), flags_.end()});
  const ChosenFlag* memory = find("MaxRAM");
  if (memory == nullptr || memory == &flag) set(flag, "heap", spell(heap));
}

/// Shenandoah's rule for its workers.
void Translator::adopt_processors(const ChosenFlag& flag) {
  if (flag.value == "-1" || flag.value == "0") {
    pass_over(flag, Unused::Why::AlwaysSo);
    return;
  }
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

bool Translator::adopt_translation(const ChosenFlag& flag) {
  std::vector<std::string> values;
  for (const Translation& translation : kTranslations) {
    if (translation.flag != flag.name || !translation.builds.include(preset_)) continue;
    values.emplace_back(translation.value);
    if (translation.value != flag.value) continue;
    if (translation.options.empty()) return pass_over(flag, Unused::Why::AlwaysSo);
    for (const std::string& assignment : split(translation.options, ' ')) {
      const auto [option, text] = split_assignment(assignment);
      set(flag, option, text);
    }
    return true;
  }
  if (values.empty()) return false;
  throw UsageError(fmt::format("{} has no counterpart: here {} can only be {}", flag.origin,
                               flag.name, joined(values, " or ")));
}

}  // namespace evaclab::jvm
