#include "harness/config/choices.hpp"

#include <fmt/core.h>

#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {

void ParameterChoices::set(const std::string& name, const Choice& choice) {
  Choice& earlier = try_emplace(name, choice).first->second;
  if (earlier.source <= choice.source) earlier = choice;
}

void Choices::set(OptionRef option, const Choice& choice) {
  if (!option->store) {
    const auto [name, text] = blaming(choice.origin, [&] { return split_assignment(choice.text); });
    (option == &Settings::parameters ? parameters : policy_parameters)
        .set(name, {text, choice.source, choice.origin + " " + name});
    return;
  }
  const Choice checked = blaming(choice.origin, [&] {
    if (option->verbatim) return choice;
    const Value value = option->domain.parse(choice.text);
    if (spell(value).empty()) throw UsageError("the value is empty");
    if (option->check) option->check(value);
    Settings trial;
    option->store(trial, value);
    return Choice{spell(value), choice.source, choice.origin};
  });

  if (option->excludes != SettingsField() && has(option->excludes)) {
    const Choice& rival = last(option->excludes);
    if (rival.source > choice.source) return;
    if (rival.source == choice.source) {
      throw UsageError(fmt::format("{} contradicts {}: choose one", choice.origin, rival.origin));
    }
    options.erase(option->excludes);
  }

  std::vector<Choice>& earlier = options[option];
  const bool adds_up = option->repeats && option->role == Role::Run;
  if (!earlier.empty() && !adds_up) {
    if (earlier.back().source > choice.source) return;
    if (earlier.back().source < choice.source || !option->repeats) earlier.clear();
  }
  earlier.push_back(checked);
}

Choices Choices::with(OptionRef option, const Value& value) const {
  Choices changed = *this;
  if (option->excludes != SettingsField()) changed.options.erase(option->excludes);
  changed.set(option, {spell(value), Source::CommandLine, "--" + option->name});
  return changed;
}

Choices Choices::without(OptionRef option) const {
  Choices changed = *this;
  changed.options.erase(option);
  return changed;
}

void Choices::overlay(const Choices& stronger) {
  for (const auto& [option, list] : stronger.options) {
    for (const Choice& choice : list) set(option, choice);
  }
  for (const auto& [name, choice] : stronger.parameters) parameters.set(name, choice);
  for (const auto& [name, choice] : stronger.policy_parameters) policy_parameters.set(name, choice);
  pasted_program = stronger.pasted_program;
}

std::span<const Choice> Choices::all(OptionRef option) const {
  return has(option) ? options.at(option) : std::span<const Choice>();
}

std::vector<Choice> Choices::outputs() const {
  std::vector<Choice> paths;
  for (const auto& [option, list] : options) {
    if (option->role == Role::Output) paths.push_back(list.back());
  }
  return paths;
}

Settings Choices::chosen() const {
  Settings settings;
  for (const auto& [option, list] : options) {
    for (const Choice& choice : list)
      option->store(settings, option->verbatim ? choice.text : option->domain.parse(choice.text));
  }
  return settings;
}

}  // namespace evaclab
