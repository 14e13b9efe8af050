#include <fmt/core.h>

#include <algorithm>

#include "harness/config/jvm/jvm_flag_table.hpp"
#include "harness/config/jvm_choices.hpp"
#include "harness/config/pasted/jvm_translation.hpp"
#include "harness/config/pasted/pasted.hpp"

namespace evaclab {
namespace {

using jvm::Unused;

/// An option that sets none of the VM's flags is its own name.
JvmFlag flag_in(const std::string& typed) {
  const std::string word = matches_any(typed, "-m[sx][0-9]*") ? "-X" + typed.substr(1) : typed;
  JvmFlag flag = parse_jvm_flag(word).value_or(JvmFlag{word, word, ""});
  // It sets both of young's bounds, of which the upper one decides.
  if (word.starts_with("-Xmn")) flag.name = "MaxNewSize";
  return flag;
}

std::string varied_word(const std::string& name, const std::string& value) {
  return matches_any(name, "Xm[xsn] Xss") ? "-" + name + value : spell_jvm_flag(name, value);
}

JvmFlag varied_flag(const std::string& name, const std::string& value) {
  JvmFlag flag = flag_in(varied_word(name, value));
  flag.typed = fmt::format("--vary {}={}", name, value);
  return flag;
}

std::vector<JvmFlag> flags_in(const Arguments& options, Refusals& refusals) {
  std::vector<JvmFlag> flags;
  for (auto word = options.begin(); word != options.end(); ++word) {
    if (matches_any(*word, "-[Xx][Xx]*") && !parse_jvm_flag(*word)) {
      refusals.add(*word + ": write -XX:+NAME, -XX:-NAME or -XX:NAME=VALUE");
    } else {
      flags.push_back(flag_in(*word));
    }
    if (takes_next_word(*word)) ++word;
  }
  return flags;
}

/// The value of a property or an agent may be a secret.
std::string in_short(const JvmFlag& flag) {
  constexpr std::size_t kLongest = 48;
  const std::string text =
      flag.typed.starts_with("-X") ? flag.typed : flag.typed.substr(0, flag.typed.find('='));
  return text.size() > kLongest ? text.substr(0, kLongest - 3) + "..." : text;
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

std::string about_program(const Arguments& program) {
  const std::string& name = program[matches_any(program[0], "-jar -m --module") ? 1 : 0];
  const auto late =
      std::ranges::find_if(program, [](auto& word) { return word.starts_with("-X"); });
  return fmt::format("{} is not run", name) +
         (late != program.end() ? fmt::format(", and {} after it is its argument", *late) : "");
}

}  // namespace

Arguments adopt_jvm_flags(const PastedWords& pasted, Choices& choices, Refusals& refusals) {
  Arguments notes;
  std::vector<JvmFlag> passed_over;
  for (const auto& [flag, why, winner] :
       jvm::translate(flags_in(pasted.java_options, refusals), choices, refusals)) {
    if (why == Unused::Why::LongOption) {
      notes.push_back(fmt::format("{} changes nothing: {} is given too", flag.typed, winner));
    } else {
      passed_over.push_back(flag);
    }
  }
  Arguments clauses;
  if (!passed_over.empty()) clauses.push_back("passed over " + list_of(passed_over));
  if (!pasted.program.empty()) clauses.push_back(about_program(pasted.program));
  if (std::ranges::count(passed_over, "UseShenandoahGC", &JvmFlag::name) > 0 &&
      !choices.has(&Settings::mode)) {
    clauses.emplace_back("unlike a JVM's, the default mode is generational");
  }
  if (!clauses.empty()) notes.push_back(joined(clauses, "; "));
  return notes;
}

Arguments pass_jvm_flags_on(const PastedWords& pasted, Choices& choices) {
  for (const std::string& word : pasted.java_options) {
    choices.set(&Settings::jvm_flags, {flag_in(word).typed, Source::CommandLine, word});
  }
  if (pasted.program.empty()) return {};
  return {about_program(pasted.program) +
          "; to run a program, end the command with -- java ARGS..."};
}

bool is_pasted_jvm_flag(const Choice& choice) { return choice.origin.starts_with("-X"); }

bool names_jvm_flag(const std::string& name) {
  return matches_any(name, "[A-Z]*") && find_option(lower_case(name)) == nullptr;
}

std::string option_behind(const std::string& name) {
  const Arguments options = jvm::options_of(varied_flag(name, "").name);
  return options.empty() ? name : options.front();
}

void drop_jvm_flag(const std::string& name, Choices& choices) {
  const std::string flag = varied_flag(name, "").name;
  const Arguments own = jvm::options_of(flag);
  for (auto& [option, list] : choices.options) {
    const bool is_replaced = !option->repeats && std::ranges::count(own, option->name) > 0;
    std::erase_if(list, [&](const Choice& choice) {
      if (!is_pasted_jvm_flag(choice)) return is_replaced && choice.source != Source::CommandLine;
      return is_replaced || flag_in(choice.origin).name == flag;
    });
  }
  std::erase_if(choices.options, [](const auto& entry) { return entry.second.empty(); });
}

void vary_jvm_flags(const Named<std::string>& values, Choices& choices) {
  if (runs_on_jvm(choices)) {
    for (const auto& [name, value] : values.entries) {
      drop_jvm_flag(name, choices);
      choices = choices.with(&Settings::jvm_flags, varied_word(name, value));
    }
    return;
  }
  Refusals refusals;
  std::vector<JvmFlag> flags;
  for (const auto& [name, value] : values.entries) {
    flags.push_back(varied_flag(name, value));
    // Of pasted flags, only the size that they came to is still known.
    if (matches_any(name, "M??RAMPercentage") && choices.has(&Settings::heap)) {
      const Choice& heap = choices.last(&Settings::heap);
      if (is_pasted_jvm_flag(heap) && flag_in(heap.origin).name != name) {
        refusals.add(
            fmt::format("--vary {}: {} sizes the heap too; vary heap instead", name, heap.origin));
      }
    }
    drop_jvm_flag(name, choices);
  }
  for (const auto& [flag, why, winner] : jvm::translate(flags, choices, refusals)) {
    if (why == Unused::Why::AlwaysSo) continue;
    refusals.add(flag.typed + (winner.empty()
                                   ? " has no counterpart here, so the arms would not differ"
                                   : fmt::format(" would have no effect: {} decides", winner)));
  }
  refusals.throw_if_any();
}

}  // namespace evaclab
