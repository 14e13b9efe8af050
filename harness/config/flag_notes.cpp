#include "harness/config/flag_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/config/refusals.hpp"
#include "harness/support/host.hpp"
#include "policies/options.hpp"

namespace evaclab {
namespace {

using jvm::Unused;

/// The value of a property or an agent may be a secret.
std::string in_short(const JvmFlag& flag) {
  constexpr std::size_t kLongest = 48;
  const std::string text =
      flag.typed.starts_with("-X") ? flag.typed : flag.typed.substr(0, flag.typed.find('='));
  const bool is_cut = text.size() > kLongest && jvm::find_flag(flag.name) == nullptr;
  return is_cut ? text.substr(0, kLongest - 3) + "..." : text;
}

std::string list_of(std::vector<JvmFlag> flags) {
  constexpr std::size_t kMostNamed = 5;
  const Arguments ranks = split(jvm::kNamedFirst, ' ');
  std::ranges::stable_sort(flags, {}, [&](const JvmFlag& flag) {
    return std::ranges::find_if(ranks, [&](auto& rank) { return matches_any(flag.name, rank); });
  });
  Arguments named;
  for (std::size_t i = 0; i < std::min(flags.size(), kMostNamed); ++i)
    named.push_back(in_short(flags[i]));
  const std::size_t others = flags.size() - named.size();
  return joined(named, " ") + (others > 0 ? fmt::format(" and {} more", others) : "");
}

std::string about_program(const Config& config) {
  const Arguments& program = config.choices().pasted_program;
  const std::string& name = program[matches_any(program[0], "-jar -m --module") ? 1 : 0];
  const auto late =
      std::ranges::find_if(program, [](auto& word) { return word.starts_with("-X"); });
  return fmt::format("{} is not run", name) +
         (late != program.end() ? fmt::format(", and {} after it is its argument", *late) : "") +
         (config->java ? "; to run a program, end the command with -- java ARGS..." : "");
}

/// Empty unless -XX:+UseShenandoahGC chose something.
std::string about_collector(const Config& config) {
  Arguments words;
  for (const OptionRef option :
       std::initializer_list<OptionRef>{&PolicySettings::preset, &Settings::mode}) {
    if (config.given(option) && config.choices().last(option).origin == "-XX:+UseShenandoahGC")
      option->append_to(words, config.choices().last(option).text);
  }
  if (!words.empty()) return "-XX:+UseShenandoahGC means " + joined(words, " ");
  const bool is_passed_over = std::ranges::any_of(config.unused_flags(), [](const Unused& unused) {
    return unused.flag.name == "UseShenandoahGC";
  });
  return is_passed_over && !config.given(&Settings::mode)
             ? "unlike a JVM's, the default mode is generational"
             : "";
}

/// A varied flag that is as things always are may still differ from another arm's.
std::vector<Unused> unused_by_all(std::span<const Config> arms) {
  std::vector<Unused> all;
  for (const Unused& unused : arms.front().unused_flags()) {
    const auto has_no_use = [&](const Config& arm) {
      return std::ranges::any_of(arm.unused_flags(), [&](const Unused& other) {
        return other.flag.name == unused.flag.name;
      });
    };
    const auto repeats = [&](const Unused& other) { return other.flag.typed == unused.flag.typed; };
    if (std::ranges::all_of(arms, has_no_use) && std::ranges::none_of(all, repeats))
      all.push_back(unused);
  }
  return all;
}

bool is_varied(const std::string& long_option, const Config& config) {
  const std::string name = split(long_option.substr(2), ' ').back();
  return std::ranges::any_of(config->vary, [&](const std::string& vary) {
    return std::ranges::count(split(vary.substr(0, vary.find('=')), ':'), name) > 0;
  });
}

std::string why_not_varied(const Unused& unused) {
  if (unused.reason.empty()) return " has no counterpart here, so the arms would not differ";
  return " would have no effect: " + unused.reason +
         (unused.why == Unused::Why::Ignored ? "" : " decides");
}

/// The options and parameters that the user chose, and that the preset's JDK has no flag for.
Arguments choices_that_the_jdk_lacks(const Config& config) {
  static const std::vector<PolicyOption> of_policies = policy_options();
  const Preset preset = config->policy.preset;
  if (config->java || !is_jdk(preset)) return {};
  Settings usual;
  usual.policy = preset_settings(preset, config->mode);
  usual.layout = Headers::Standard;
  const auto lacks = [&](const std::string& name, const Choice& choice, const Value& value) {
    // -Xmn gives young shares that are no whole percentages.
    if (preset == Preset::Jdk25 && matches_any(name, "young max-young")) return false;
    return choice.source != Source::Implied && !jvm::comes_from_a_flag(choice) &&
           !jvm::flag_for(name, value, preset, config->mode);
  };
  Arguments words;
  for (const auto& [option, list] : config.choices().options) {
    const auto is_it = [&name = option->name](auto& row) { return row.parameter.name == name; };
    const bool shapes_collector =
        std::ranges::any_of(of_policies, is_it) || matches_any(option->name, "census layout");
    if (!shapes_collector || !config.idleness(*option).empty()) continue;
    const Value value = option->load(*config).value();
    if (value != option->load(usual) && lacks(option->name, list.back(), value))
      words.push_back(fmt::format("--{} {}", option->name, list.back().text));
  }
  for (const auto& [name, entry] : config->policy.parameters.entries) {
    const Choice& choice = config.choices().policy_parameters.at(name);
    if (lacks(name, choice, entry.value))
      words.push_back(fmt::format("--policy-param {}={}", name, choice.text));
  }
  return words;
}

void name_what_jdks_lack(std::span<const Config> arms) {
  std::map<Preset, Arguments> lacking;
  for (const Config& arm : arms) {
    for (const std::string& word : choices_that_the_jdk_lacks(arm))
      add_once(lacking[arm->policy.preset], word);
  }
  for (const auto& [preset, words] : lacking) {
    warn(fmt::format("{} has no flag for {}, so this is not a run that the JVM could make",
                     jvm::jdk_name(preset), joined(words, ", ")));
  }
}

}  // namespace

void account_for_flags(std::span<const Config> arms) {
  const Config& first = arms.front();
  Refusals refusals;
  Arguments notes;
  Arguments ignored;
  std::vector<JvmFlag> passed_over;
  for (const Unused& unused : unused_by_all(arms)) {
    const std::string& typed = unused.flag.typed;
    if (typed.starts_with("--vary")) {
      if (unused.why != Unused::Why::AlwaysSo) refusals.add(typed + why_not_varied(unused));
    } else if (unused.why == Unused::Why::Ignored) {
      ignored.push_back(typed);
    } else if (unused.why != Unused::Why::LongOption) {
      passed_over.push_back(unused.flag);
    } else if (!is_varied(unused.reason, first)) {
      notes.push_back(fmt::format("{} changes nothing: {} is given too", typed, unused.reason));
    }
  }
  refusals.throw_if_any();
  Arguments clauses = {
      ignored.empty() ? "" : "ignored " + joined(ignored, " ") + ", as the JVM does here",
      passed_over.empty() ? "" : "passed over " + list_of(passed_over),
      first.choices().pasted_program.empty() ? "" : about_program(first),
      first->java ? "" : about_collector(first)};
  std::erase(clauses, "");
  if (!clauses.empty()) notes.push_back(joined(clauses, "; "));
  std::ranges::for_each(notes, warn);
  // evaclab has said so before it hands a run to evaclab-sim.
  if (!built_for_simulation()) name_what_jdks_lack(arms);
}

}  // namespace evaclab
