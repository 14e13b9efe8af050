#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/commands.hpp"
#include "harness/cli/help.hpp"
#include "harness/config/config.hpp"
#include "harness/config/costs.hpp"
#include "harness/config/scenarios.hpp"
#include "harness/model/cost_kinds.hpp"
#include "harness/model/metrics.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

std::string list_workloads(const Choices& choices) {
  std::vector<std::string> parts;
  for (const WorkloadType& workload : extensions_for(choices).workloads) {
    parts.push_back(workload_help(workload));
  }
  return joined(parts, "\n");
}

std::string list_policies(const Choices& choices) {
  std::vector<std::string> parts;
  for (const PolicyKind kind : all_of<PolicyKind>()) {
    for (const PolicyType& policy : extensions_for(choices).policies.types()) {
      if (policy.kind == kind) parts.push_back(policy_help(policy));
    }
  }
  return joined(parts, "\n");
}

std::string list_scenarios(const Choices& /*choices*/) {
  std::string text;
  for (const Scenario& scenario : built_in_scenarios()) {
    const Choices& choices = scenario.choices;
    const char* command = choices.has(&Settings::vary) ? "compare" : "run";
    text +=
        definition(scenario.name, fmt::format("{} [{}]", scenario.description,
                                              choices.has(&Settings::find) ? "search" : command));
  }
  return text;
}

std::string rounded(const Value& value) {
  const double* const number = std::get_if<double>(&value);
  return number != nullptr ? format_number(*number) : spell(value);
}

/// A preset is nothing but option values, so the listing is those that differ.
std::string list_presets(const Choices& /*choices*/) {
  Table table = {{"--preset"}};
  std::vector<Config> configs;
  const Option& preset = *OptionRef(&PolicySettings::preset);
  for (const std::string& name : preset.domain.choices) {
    table.front().push_back(name);
    configs.emplace_back(Choices().with(preset, name));
  }
  for (const Option& option : all_options()) {
    std::vector<std::string> row;
    for (const Config& config : configs) {
      const std::optional<Value> value = option.load ? option.load(*config) : std::nullopt;
      row.push_back(value && config.idleness(option).empty() ? rounded(*value) : "-");
    }
    if (&option == &preset || std::ranges::count(row, row.front()) == std::ssize(row)) continue;
    row.insert(row.begin(), "--" + option.name);
    table.push_back(std::move(row));
  }
  return wrapped(preset.help, 0) + "\n\n" + columns(table) +
         "\nThese are the values in generational mode; a dash means that the option has no "
         "effect.\n";
}

std::string list_metrics(const Choices& /*choices*/) {
  std::string text;
  for (const Metric metric : Metric::all()) {
    const std::string direction = metric->better == Better::Neither
                                      ? ""
                                      : fmt::format("; {} is better", name_of(metric->better));
    text += definition(metric.name(),
                       fmt::format("{} [{}{}{}]", metric->meaning, name_of(metric->unit), direction,
                                   metric->real_only        ? "; not simulated"
                                   : metric->full_size_only ? "; not with --scale"
                                                            : ""));
  }
  return text;
}

std::string list_costs(const Choices& /*choices*/) {
  const CostTable native = cost_table(default_costs(Preset::Genshen));
  const CostTable jdk = cost_table(default_costs(Preset::Jdk25));
  Table table = {{"Name", "Factor", "native", "jdk25", "Nanoseconds for"}};
  for (const Cost kind : all_of<Cost>()) {
    table.push_back({std::string(name_of(kind)), std::string(factor_of(kind)),
                     format_number(native.nanoseconds[kind]), format_number(jdk.nanoseconds[kind]),
                     std::string(about(kind).meaning)});
  }
  return columns(table, "llrrl");
}

struct Listing {
  std::string_view name;
  std::string (*write)(const Choices&);
};

constexpr auto kListings = std::to_array<Listing>({
    {"workloads", list_workloads},
    {"scenarios", list_scenarios},
    {"presets", list_presets},
    {"policies", list_policies},
    {"metrics", list_metrics},
    {"costs", list_costs},
    {"options", [](const Choices&) { return option_reference(); }},
});

}  // namespace

ExitStatus list_command(const Invocation& invocation) {
  if (invocation.operands.size() != 1) {
    throw UsageError("list takes one of " + joined(names_in(kListings), ", "));
  }
  const Listing& listing = item_named(kListings, "list", invocation.operands.front());
  return answer(listing.write(invocation.choices));
}

}  // namespace evaclab
