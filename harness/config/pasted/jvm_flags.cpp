#include <fmt/core.h>

#include <algorithm>

#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/config/pasted/pasted.hpp"

namespace evaclab {
namespace {

std::string varied_word(const std::string& name, const std::string& value) {
  return matches_any(name, "Xm[xsn] Xss") ? "-" + name + value : spell_jvm_flag(name, value);
}

std::string long_name_of(const std::string& varied) {
  return jvm::flag_in(varied_word(varied, "")).name;
}

void drop_flags_if(Choices& choices, const auto& is_dropped) {
  if (!choices.has(&Settings::jvm_flags)) return;
  std::vector<Choice>& words = choices.options.at(&Settings::jvm_flags);
  std::erase_if(words,
                [&](const Choice& word) { return is_dropped(jvm::flag_in(word.text).name); });
  if (words.empty()) choices.options.erase(&Settings::jvm_flags);
}

}  // namespace

void adopt_jvm_flags(const PastedWords& pasted, Choices& choices) {
  for (const std::string& word : pasted.java_options) {
    // The value of a property or an agent may be a secret.
    const std::string origin = word.starts_with("-X") ? word : word.substr(0, word.find('='));
    choices.set(&Settings::jvm_flags, {jvm::flag_in(word).typed, Source::CommandLine, origin});
  }
  choices.pasted_program = pasted.program;
}

bool names_jvm_flag(const std::string& name) {
  return matches_any(name, "[A-Z]*") && find_option(lower_case(name)) == nullptr;
}

std::string option_behind(const std::string& name) {
  const Arguments options = jvm::options_of(long_name_of(name));
  return options.empty() ? name : options.front();
}

void drop_jvm_flag(const std::string& name, Choices& choices) {
  drop_flags_if(choices, [&](const std::string& flag) { return flag == long_name_of(name); });
  for (const std::string& setting : jvm::options_of(long_name_of(name))) {
    const Option* option = find_option(setting);
    if (option != nullptr && !option->repeats && choices.has(*option) &&
        choices.last(*option).source != Source::CommandLine) {
      choices.options.erase(*option);
    }
  }
}

void drop_flags_without_meaning(Choices& choices) {
  drop_flags_if(choices, [](const std::string& flag) { return jvm::find_flag(flag) == nullptr; });
}

void vary_jvm_flag(const std::string& name, const std::string& value, Choices& choices) {
  drop_jvm_flag(name, choices);
  choices.set(&Settings::jvm_flags, {varied_word(name, value), Source::CommandLine,
                                     fmt::format("--vary {}={}", name, value)});
}

}  // namespace evaclab
