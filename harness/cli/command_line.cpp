#define CXXOPTS_NO_REGEX
#define CXXOPTS_VECTOR_DELIMITER '\0'

#include <fmt/core.h>

#include <cxxopts.hpp>

#include "harness/cli/commands.hpp"
#include "harness/config/pasted/pasted.hpp"
#include "harness/support/errors.hpp"

namespace evaclab {
namespace {

cxxopts::Options table_parser() {
  cxxopts::Options parser("evaclab");
  parser.allow_unrecognised_options();
  parser.add_options()("h,help", "", cxxopts::value<std::string>()->implicit_value(""));
  for (const Option& option : all_options()) {
    const auto text = cxxopts::value<std::string>();
    if (option.flag) text->implicit_value("on");
    parser.add_options()(option.name, "", text);
  }
  return parser;
}

/// cxxopts would take the next option for the missing value.
void refuse_missing_values(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Option* option = words[i].starts_with("--") ? find_option(words[i].substr(2)) : nullptr;
    if (option == nullptr || option->flag) continue;
    const std::string next = i + 1 < words.size() ? words[i + 1] : "--";
    if (next.starts_with("--") || next.starts_with("-X") || next.starts_with("-d")) {
      throw UsageError(words[i] + " needs a value");
    }
  }
}

[[noreturn]] void refuse_option(const std::string& word, Command command) {
  std::vector<std::string> known = {"--help"};
  for (const Option& option : all_options()) {
    if (option.applies_to(command)) known.push_back("--" + option.name);
  }
  throw UsageError(unknown_name("option", word.substr(0, word.find('=')), known));
}

void refuse_if_misplaced(const Option& option, const Choice& choice, Command command) {
  if (option.applies_to(command) || choice.source == Source::Implied) return;
  throw UsageError(fmt::format("{} has no effect on {}; it is for {}", choice.origin,
                               name_of(command), option.command_list()));
}

void refuse_misplaced_options(const Invocation& invocation) {
  const Choices& choices = invocation.choices;
  for (const auto& [option, list] : choices.options)
    refuse_if_misplaced(*option, list.back(), invocation.command);
  for (const ParameterChoices* parameters : {&choices.parameters, &choices.policy_parameters}) {
    for (const auto& [name, choice] : *parameters) {
      refuse_if_misplaced(*OptionRef(&Settings::parameters), choice, invocation.command);
    }
  }
}

Command command_named(const std::string& word) {
  if (const std::optional<Command> command = enum_named<Command>(word)) return *command;
  throw UsageError(unknown_name("command", word, Domain::one_of<Command>().choices));
}

}  // namespace

Invocation parse_command_line(const std::vector<std::string>& words) {
  Invocation invocation{.command = command_named(words.at(0)), .words = words};
  refuse_missing_values(words);

  // cxxopts would read pasted flags as runs of short options.
  std::vector<std::string> jvm_flags;
  std::vector<std::string> extremem_flags;
  std::vector<const char*> rest;
  for (const std::string& word : words) {
    const bool short_option =
        word.size() > 1 && word[0] == '-' && std::isalpha(static_cast<unsigned char>(word[1])) != 0;
    if (word.starts_with("-X")) {
      jvm_flags.push_back(word);
    } else if (word.starts_with("-d")) {
      extremem_flags.push_back(word);
    } else if (short_option && word != "-h") {
      refuse_option(word, invocation.command);
    } else {
      rest.push_back(word.c_str());
    }
  }

  const cxxopts::ParseResult parsed =
      table_parser().parse(static_cast<int>(rest.size()), rest.data());
  for (const std::string& word : parsed.unmatched()) {
    if (word.starts_with('-')) refuse_option(word, invocation.command);
    invocation.operands.push_back(word);
  }
  for (const cxxopts::KeyValue& argument : parsed.arguments()) {
    if (argument.key() == "help") {
      invocation.wants_help = true;
    } else {
      invocation.choices.set(option_named(argument.key()),
                             {argument.value(), Source::CommandLine, "--" + argument.key()});
    }
  }
  if (!jvm_flags.empty()) adopt_jvm_flags(jvm_flags, invocation);
  if (!extremem_flags.empty()) adopt_extremem_flags(extremem_flags, invocation);
  refuse_misplaced_options(invocation);
  return invocation;
}

}  // namespace evaclab
