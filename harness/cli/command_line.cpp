#define CXXOPTS_NO_REGEX
#define CXXOPTS_VECTOR_DELIMITER '\0'

#include <fmt/core.h>

#include <cxxopts.hpp>

#include "harness/cli/commands.hpp"
#include "harness/config/flag_translation.hpp"
#include "harness/config/jvm_choices.hpp"
#include "harness/config/overwriting.hpp"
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

bool takes_value(const std::string& word) {
  const Option* option = word.starts_with("--") ? find_option(word.substr(2)) : nullptr;
  return option != nullptr && !option->flag;
}

bool can_be_value(const std::string& word) {
  return !word.starts_with("--") && !word.starts_with("-d") && !is_java_option(word);
}

std::string unknown_option(const std::string& word, Command command) {
  std::vector<std::string> known = {"--help"};
  for (const Option& option : all_options()) {
    if (option.applies_to(command)) known.push_back("--" + option.name);
  }
  return unknown_name("option", word.substr(0, word.find('=')), known);
}

/// Returns the words that are for cxxopts, which would read pasted flags as runs of short options,
/// and take the next option for a missing value.
std::vector<const char*> sort_out(const Arguments& words, Command command, PastedWords& pasted,
                                  Refusals& refusals) {
  std::vector<const char*> own = {words.front().c_str()};
  const bool reads_results = command == Command::Report;
  for (std::span rest = std::span(words).subspan(1); !rest.empty();) {
    const std::string& word = rest.front();
    if ((!reads_results || word.starts_with('-')) && pasted.take(rest, refusals)) continue;
    rest = rest.subspan(1);
    const bool short_option =
        word.size() > 1 && word[0] == '-' && std::isalpha(static_cast<unsigned char>(word[1])) != 0;
    if (short_option && word != "-h") {
      refusals.add(unknown_option(word, command));
    } else if (!takes_value(word)) {
      own.push_back(word.c_str());
    } else if (rest.empty() || !can_be_value(rest.front())) {
      refusals.add(word + " needs a value");
    } else {
      own.insert(own.end(), {word.c_str(), rest.front().c_str()});
      rest = rest.subspan(1);
    }
  }
  return own;
}

void adopt_own_words(const std::vector<const char*>& words, Invocation& invocation,
                     Refusals& refusals) {
  const cxxopts::ParseResult parsed =
      table_parser().parse(static_cast<int>(words.size()), words.data());
  for (const std::string& word : parsed.unmatched()) {
    if (word.starts_with('-') && word != "-") {
      refusals.add(unknown_option(word, invocation.command));
    } else {
      invocation.operands.push_back(word);
    }
  }
  for (const cxxopts::KeyValue& argument : parsed.arguments()) {
    if (argument.key() == "help") {
      invocation.wants_help = true;
      continue;
    }
    refusals.attempt([&] {
      invocation.choices.set(option_named(argument.key()),
                             {argument.value(), Source::CommandLine, "--" + argument.key()});
    });
  }
}

void refuse_misplaced_options(const Invocation& invocation, Refusals& refusals) {
  const auto check = [&](OptionRef option, const Choice& choice) {
    if (option->applies_to(invocation.command) || choice.source == Source::Implied) return;
    refusals.add(fmt::format("{} has no effect on {}; it is for {}", choice.origin,
                             name_of(invocation.command), option->command_list()));
  };
  const Choices& choices = invocation.choices;
  for (const auto& [option, list] : choices.options) check(option, list.back());
  for (const ParameterChoices* parameters : {&choices.parameters, &choices.policy_parameters}) {
    for (const auto& [name, choice] : *parameters) check(&Settings::parameters, choice);
  }
}

/// So that one more attempt is enough. A scenario or an arm could give the flags another meaning.
void add_refusals_of_flags(const Invocation& invocation, Refusals& refusals) {
  Choices choices = invocation.choices;
  if (!invocation.operands.empty() || choices.has(&Settings::vary) || runs_on_jvm(choices)) return;
  refusals.attempt([&] { jvm::translate_flags(choices); });
}

Command command_named(const std::string& word) {
  if (const std::optional<Command> command = enum_named<Command>(word)) return *command;
  throw UsageError(unknown_name("command", word, Domain::one_of<Command>().choices));
}

}  // namespace

Invocation parse_command_line(const std::vector<std::string>& typed) {
  Invocation invocation{.command = command_named(typed.at(0)), .words = typed};
  const auto separator = std::ranges::find(typed, "--");
  const Arguments words(typed.begin(), separator);
  Refusals refusals;
  PastedWords pasted;
  adopt_own_words(sort_out(words, invocation.command, pasted, refusals), invocation, refusals);
  if (separator != typed.end()) {
    refusals.attempt([&] { adopt_java_command({separator + 1, typed.end()}, invocation.choices); });
  }
  adopt_jvm_flags(pasted, invocation.choices);
  if (!pasted.extremem_flags.empty()) {
    refusals.attempt([&] { adopt_extremem_flags(pasted.extremem_flags, invocation, refusals); });
  }
  for (const std::string& file : pasted.files)
    refusals.attempt([&] { protect_input(file, "the file of flags", invocation.choices); });
  refuse_misplaced_options(invocation, refusals);
  if (!refusals.empty()) add_refusals_of_flags(invocation, refusals);
  refusals.throw_if_any();
  return invocation;
}

}  // namespace evaclab
