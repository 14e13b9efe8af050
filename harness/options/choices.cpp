#include "harness/options/choices.hpp"

#include <fmt/core.h>

#include "harness/options/overwriting.hpp"
#include "harness/scenarios/scenarios.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {

void Choices::set(const std::string& option, const Choice& choice) {
  const Option* const row = find_option(option);
  const Choice checked = blaming(choice.origin, [&] {
    if (row == nullptr) throw UsageError(unknown_name("option", option, names_in(all_options())));
    const std::string text = spell(row->domain.parse(choice.text));
    if (text.empty()) throw UsageError("the value is empty");
    if (row->check_text) row->check_text(text);
    return Choice{text, choice.source, choice.origin};
  });
  if (option == "param") {
    const auto [name, text] = split_assignment(checked.text);
    set_parameter(name, {text, choice.source, choice.origin + " " + name});
    return;
  }

  if (has(row->excludes)) {
    const Choice& rival = options.at(row->excludes).back();
    if (rival.source > choice.source) return;
    if (rival.source == choice.source) {
      throw UsageError(fmt::format("{} contradicts {}: choose one", choice.origin, rival.origin));
    }
    options.erase(row->excludes);
  }

  std::vector<Choice>& earlier = options[option];
  const bool adds_up = row->repeats && row->role == Role::Run;
  if (!earlier.empty() && !adds_up) {
    if (earlier.back().source > choice.source) return;
    if (earlier.back().source < choice.source || !row->repeats) earlier.clear();
  }
  earlier.push_back(checked);
}

void Choices::set_parameter(const std::string& name, const Choice& choice) {
  Choice& earlier = parameters.try_emplace(name, choice).first->second;
  if (earlier.source <= choice.source) earlier = choice;
}

Choices Choices::with(const std::string& name, const std::string& text) const {
  constexpr std::string_view kParameterPrefix = "param.";
  Choices changed = *this;
  if (const Option* const option = find_option(name)) {
    changed.options.erase(option->excludes);
    changed.set(name, {text, Source::CommandLine, "--" + name});
  } else {
    const std::string parameter =
        name.substr(name.starts_with(kParameterPrefix) ? kParameterPrefix.size() : 0);
    changed.set_parameter(parameter, {text, Source::CommandLine, parameter});
  }
  return changed;
}

Choices Choices::without(const std::string& option) const {
  Choices changed = *this;
  changed.options.erase(option);
  return changed;
}

void Choices::overlay(const Choices& stronger) {
  for (const auto& [option, list] : stronger.options) {
    for (const Choice& choice : list) set(option, choice);
  }
  for (const auto& [name, choice] : stronger.parameters) set_parameter(name, choice);
}

Scenario Invocation::scenario() const {
  if (operands.size() > 1) {
    throw UsageError(fmt::format("{} takes one scenario, but got '{}'", name_of(command),
                                 joined(operands, "' and '")));
  }
  return operands.empty() ? Scenario{.choices = choices} : scenarios().front();
}

std::vector<Scenario> Invocation::scenarios() const {
  std::vector<Scenario> named;
  for (const std::string& operand : operands) {
    named.push_back(load_scenario(operand));
    named.back().choices.overlay(choices);
    protect_input(operand, "the scenario", named.back().choices);
  }
  return named;
}

}  // namespace evaclab
