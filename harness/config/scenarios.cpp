#include "harness/config/scenarios.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

#include "harness/config/costs.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/strings.hpp"
#include "mutators/workload.hpp"

namespace evaclab {

std::span<const EmbeddedFile> built_in_scenario_files();

namespace {

constexpr Bytes kLargestScenario = 1_MiB;

constexpr std::size_t kMostKeyParts = 16;

/// The length of the comment or the quoted text with which `toml` starts, or else 1.
std::size_t token_length(std::string_view toml) {
  if (toml.front() == '#') return std::min(toml.find('\n'), toml.size());
  if (toml.front() != '"' && toml.front() != '\'') return 1;
  const std::string triple(3, toml.front());
  const std::string_view quote = toml.substr(0, toml.starts_with(triple) ? 3 : 1);
  std::size_t end = quote.size();
  while (end < toml.size() && !toml.substr(end).starts_with(quote)) {
    end += toml[end] == '\\' && quote.front() == '"' ? 2U : 1U;
  }
  return std::min(toml.find_first_not_of(quote.front(), end), toml.size());
}

/// toml++ bounds the depth of brackets, but recurses without bound on the parts of a dotted key.
void refuse_deep_keys(const std::string& name, std::string_view toml) {
  std::size_t parts = 1;
  for (std::size_t at = 0; at < toml.size(); at += token_length(toml.substr(at))) {
    if (toml[at] == '=' || toml[at] == ',' || toml[at] == '\n') parts = 1;
    if (toml[at] == '.' && ++parts > kMostKeyParts) {
      throw UsageError(fmt::format("{}:{}: a key may have at most {} dotted parts", name,
                                   1 + std::ranges::count(toml.substr(0, at), '\n'),
                                   kMostKeyParts));
    }
  }
}

struct Entry {
  std::string key;
  const toml::node* node;
};

/// toml++ sorts keys, but the first of a grid's axes, and the first error, should be the file's.
std::vector<Entry> in_file_order(const toml::table& table) {
  std::vector<Entry> entries;
  for (const auto& [key, node] : table) entries.push_back({std::string(key.str()), &node});
  std::ranges::sort(entries, [](const Entry& one, const Entry& other) {
    return one.node->source().begin < other.node->source().begin;
  });
  return entries;
}

class ScenarioReader {
 public:
  explicit ScenarioReader(const std::string& name) : scenario_{.name = name} {}

  Scenario read(std::string_view text) && {
    const toml::table table = parsed(text);
    if (table.empty()) throw UsageError(scenario_.name + ": the scenario is empty");
    for (const auto& [key, node] : in_file_order(table)) {
      if (key == "description") {
        scenario_.description = trimmed(choice_at(*node, key).text);
      } else if (key == "params") {
        read_parameters(key, *node, scenario_.choices.parameters);
      } else if (key == "policy-params") {
        read_parameters(key, *node, scenario_.choices.policy_parameters);
      } else if (key == "costs" && node->is_table()) {
        read_costs(*node->as_table());
      } else {
        read_option(key, *node);
      }
    }
    return std::move(scenario_);
  }

 private:
  toml::table parsed(std::string_view text) const {
    refuse_deep_keys(scenario_.name, text);
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      const std::size_t number = error.source().begin.line;
      const std::vector<std::string> lines = split(text, '\n');
      const std::string line = number - 1 < lines.size() ? lines[number - 1].substr(0, 100) : "";
      const bool unquoted =
          line.find('=') != std::string::npos && line.find('"') == std::string::npos;
      throw UsageError(fmt::format(
          "{}:{}: {}{}", scenario_.name, number, error.description(),
          unquoted ? "\n  " + line + "\n  Names, sizes and times need straight double quotes, " +
                         "as in heap = \"512m\"."
                   : ""));
    }
  }

  void read_parameters(const std::string& key, const toml::node& table,
                       ParameterChoices& parameters) const {
    if (!table.is_table())
      throw UsageError(fmt::format("{}: expected [{}]", place(table, key), key));
    for (const auto& [name, node] : in_file_order(*table.as_table()))
      parameters.set(name, choice_at(*node, name));
  }

  void read_costs(const toml::table& table) {
    std::string base;
    std::string changes;
    for (const Entry& entry : in_file_order(table)) {
      const Choice choice = choice_at(*entry.node, entry.key);
      if (entry.key == "base") {
        base = choice.text;
        continue;
      }
      changes += " " + blaming(choice.origin, [&] { return cost_word(entry.key, choice.text); });
    }
    scenario_.choices.set(&Settings::costs,
                          {base + changes, Source::Scenario, place(table, "costs")});
  }

  void read_option(const std::string& name, const toml::node& node) {
    const Option* const option = find_option(name);
    if (option == nullptr) {
      std::vector<std::string> keys = names_in(all_options());
      keys.insert(keys.end(), {"description", "params", "policy-params"});
      throw UsageError(fmt::format("{}:{}: {}", scenario_.name, node.source().begin.line,
                                   unknown_name("key", name, keys)));
    }
    if (option->repeats && node.is_array()) {
      for (const toml::node& element : *node.as_array()) read_option(name, element);
    } else if (option->repeats && node.is_table()) {
      for (const auto& [key, value] : in_file_order(*node.as_table())) {
        scenario_.choices.set(
            *option, {key + "=" + list_at(*value, name), Source::Scenario, place(*value, name)});
      }
    } else {
      Choice choice = choice_at(node, name);
      if (option->field == &Settings::plugins ||
          (option->field == &Settings::costs && looks_like_cost_file(choice.text))) {
        choice.text = std::filesystem::path(scenario_.name).parent_path() / trimmed(choice.text);
      }
      scenario_.choices.set(*option, choice);
    }
  }

  std::string list_at(const toml::node& node, const std::string& key) const {
    if (!node.is_array()) return choice_at(node, key).text;
    std::vector<std::string> texts;
    for (const toml::node& element : *node.as_array())
      texts.push_back(choice_at(element, key).text);
    return joined(texts, ",");
  }

  Choice choice_at(const toml::node& node, const std::string& key) const {
    Choice choice{.source = Source::Scenario, .origin = place(node, key)};
    if (const auto* text = node.as_string()) {
      choice.text = text->get();
    } else if (const auto* whole = node.as_integer()) {
      choice.text = std::to_string(whole->get());
    } else if (const auto* number = node.as_floating_point()) {
      choice.text = spell(number->get());
    } else if (const auto* truth = node.as_boolean()) {
      choice.text = spell(truth->get());
    } else {
      throw UsageError(choice.origin +
                       ": expected one value: a number, true, false or quoted text");
    }
    return choice;
  }

  std::string place(const toml::node& node, const std::string& key) const {
    return fmt::format("{}:{}: {}", scenario_.name, node.source().begin.line, key);
  }

  Scenario scenario_;
};

std::string built_in_name(const EmbeddedFile& file) {
  return std::filesystem::path(file.name).stem();
}

}  // namespace

std::vector<Scenario> built_in_scenarios() {
  std::vector<Scenario> scenarios;
  for (const EmbeddedFile& file : built_in_scenario_files()) {
    scenarios.push_back(ScenarioReader(built_in_name(file)).read(file.contents));
  }
  return scenarios;
}

Scenario parse_scenario(const std::string& name, std::string_view text) {
  return ScenarioReader(name).read(text);
}

Scenario load_scenario(const std::string& name) {
  std::vector<std::string> known;
  for (const EmbeddedFile& file : built_in_scenario_files()) {
    known.push_back(built_in_name(file));
    if (known.back() == name) return ScenarioReader(name).read(file.contents);
  }
  std::error_code ignored;
  if (name.find_first_of("./") != std::string::npos || std::filesystem::exists(name, ignored)) {
    return ScenarioReader(name).read(read_file(name, kLargestScenario));
  }
  if (std::ranges::count(built_in_workloads(), name, &WorkloadType::name) > 0) {
    throw UsageError(fmt::format("'{0}' is not a scenario; did you mean --workload {0}?", name));
  }
  throw UsageError(unknown_name("scenario", name, known));
}

}  // namespace evaclab
