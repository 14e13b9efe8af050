#include "harness/cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/config/config.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kMeaningColumn = 32;

struct Synopsis {
  const char* operands;
  const char* job;
};

constexpr EnumMap<Command, Synopsis> kSynopses = {{{
    {"[SCENARIO] [options]", "One stress run, with a summary."},
    {"[SCENARIO] --vary NAME=A,B [options]",
     "An A/B test or a sweep; the first value is the baseline."},
    {"[SCENARIO] --find rate|heap --limit EXPR [options]",
     "The highest request rate, or smallest heap, at which the limits hold."},
    {"[SCENARIO...] --duration T [options]", "Randomised, verified runs, and a verdict for CI."},
    {"LOG...|RESULT... [options]",
     "Read a JVM's GC log, show saved results, or merge an experiment's."},
    {"LOG... [JVM FLAGS] [options]", "Print a scenario that models the JVM of a GC log."},
    {"[--java PATH] [--out DIR]",
     "Measure this machine, or a JVM on it, and print a file for --costs."},
    {"workloads|scenarios|presets|policies|metrics|costs|options",
     "What exists, with meanings and defaults."},
}}};

constexpr const char* kConventions =
    "SCENARIO is a built-in name or a TOML file whose keys are the long options, with the "
    "workload's under `[params]` and the policies' under `[policy-params]`. The command line "
    "overrides the scenario, which overrides the "
    "preset. Sizes are binary: `512m`, `1.5g`, `1GiB`. Times are `500us`, `10ms`, `20s`, `5m`, "
    "`1h`. "
    "A JVM's flags, a quoted `java` line, an `@argfile` and Extremem's `-dName=value` flags can "
    "be pasted.";

struct Section {
  std::string title;
  std::vector<Option> options;
};

std::vector<Section> sections() {
  std::vector<Section> all;
  for (const Option& option : all_options()) {
    const auto same = std::ranges::find(all, option.group, &Section::title);
    (same == all.end() ? all.emplace_back(Section{option.group}) : *same).options.push_back(option);
  }
  return all;
}

std::string usage_of(const Option& option) {
  if (option.flag) return "--" + option.name;
  const bool on_off = std::holds_alternative<bool>(option.domain.type);
  const std::string choices = on_off ? "on|off" : joined(option.domain.choices, "|");
  return "--" + option.name + " " + (choices.empty() ? option.placeholder : choices);
}

std::string range_of(const Domain& domain) {
  return domain.least || domain.most ? domain.describe() : "";
}

std::string sentence(std::string text) {
  return text.ends_with('.') ? text : std::move(text) + ".";
}

std::string meaning_of(const Option& option) {
  return sentence(option.help) + (option.repeats ? " May repeat." : "");
}

std::string with_facts(const std::string& meaning, const std::string& values,
                       const std::string& fallback) {
  std::vector<std::string> facts = {values, fallback.empty() ? "" : "default: " + fallback};
  std::erase(facts, "");
  return facts.empty() ? meaning : meaning + " [" + joined(facts, "; ") + "]";
}

std::string table_cell(const std::string& text) { return replaced(text, "|", "\\|"); }

std::string parameter_help(const Parameter& parameter) {
  const std::string fallback =
      parameter.default_rule.empty() ? spell(parameter.default_value) : parameter.default_rule;
  return definition(parameter.name, with_facts(sentence(parameter.help),
                                               Domain::of(parameter).describe(), fallback));
}

}  // namespace

std::string definition(const std::string& term, const std::string& meaning) {
  const std::string lead = "  " + term + "  ";
  const bool fits = lead.size() <= kMeaningColumn;
  return fmt::format("{}{:{}}{}\n", fits ? "" : "  " + term + "\n", fits ? lead : "",
                     kMeaningColumn, wrapped(meaning, kMeaningColumn));
}

std::string workload_help(const WorkloadType& workload) {
  std::string text = wrapped(workload.name + ": " + sentence(workload.summary), 0) + "\n";
  for (const Parameter& parameter : workload.parameters) text += parameter_help(parameter);
  return text;
}

std::string policy_help(const PolicyType& policy) {
  std::string text = wrapped(fmt::format("--{} {}: {}", name_of(policy.kind), policy.name,
                                         sentence(policy.summary)),
                             0) +
                     "\n";
  for (const Parameter& parameter : policy.parameters) text += parameter_help(parameter);
  return text;
}

std::string program_help() {
  std::string text = "evaclab: a stress harness for a concurrent generational collector\n\n";
  for (const Command command : all_of<Command>()) {
    text += fmt::format("  evaclab {} {}\n      {}\n", name_of(command),
                        kSynopses[command].operands, kSynopses[command].job);
  }
  return text + "  evaclab COMMAND --help\n  evaclab --version\n\n" + wrapped(kConventions, 0) +
         "\n\nExit status: 0 passed; 1 a limit was broken; 2 bad usage or input; 3 out of managed "
         "memory;\n4 corruption, crash or hang; 130 or 143 interrupted.\n";
}

std::string command_help(Command command, const Choices& choices) {
  std::string text = fmt::format("Usage: evaclab {} {}\n{}\n", name_of(command),
                                 kSynopses[command].operands, kSynopses[command].job);
  for (const Section& section : sections()) {
    std::string rows;
    for (const Option& option : section.options) {
      if (!option.applies_to(command)) continue;
      rows += definition(usage_of(option), with_facts(meaning_of(option), range_of(option.domain),
                                                      option.default_text));
    }
    if (!rows.empty()) text += "\n" + section.title + "\n" + rows;
  }
  if (OptionRef(&Settings::parameters)->applies_to(command)) {
    text += "\nParameters of " + workload_help(Config(choices).workload()) + "\n" +
            wrapped(kConventions, 0) + "\n";
  }
  return text;
}

std::string option_reference() {
  std::string text = "# Options\n\nThis page is the output of `evaclab list options`.\n\n" +
                     wrapped(kConventions, 0) + "\n";
  for (const Section& section : sections()) {
    text +=
        "\n## " + section.title + "\n\n| Option | Meaning | Range | Default |\n|---|---|---|---|\n";
    for (const Option& option : section.options) {
      const bool usual = option.commands == Option().commands;
      text += fmt::format("| `{}` | {}{} | {} | {} |\n", table_cell(usage_of(option)),
                          table_cell(meaning_of(option)),
                          usual ? "" : " For " + option.command_list() + ".",
                          range_of(option.domain), table_cell(option.default_text));
    }
  }
  return text;
}

}  // namespace evaclab
