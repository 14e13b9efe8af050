#include "harness/experiments/arms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "harness/children/plan.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kMostArms = 256;

using ArmValues = decltype(Arm::values);

struct Axis {
  /// Several if they vary in step.
  std::vector<std::string> names;
  /// Each has a value for every name.
  std::vector<ArmValues> steps;
};

const Choice* fixed_choice(const Choices& choices, const std::string& name) {
  if (choices.has(name)) return &choices.options.at(name).back();
  const auto parameter =
      choices.parameters.find(name.starts_with("param.") ? name.substr(6) : name);
  const bool is_parameter = find_option(name) == nullptr && parameter != choices.parameters.end();
  return is_parameter ? &parameter->second : nullptr;
}

/// Only an arm's configuration can tell whether a parameter is right, but a name that no workload
/// has may be a mistyped option.
void check_varied_name(const std::string& name, const Choices& choices) {
  std::vector<std::string> known = names_in(all_options());
  for (const WorkloadType& workload : available_workloads(choices)) {
    std::ranges::move(names_in(workload.parameters), std::back_inserter(known));
  }
  if (name.starts_with("param.") || std::ranges::count(known, name) > 0) return;
  throw UsageError("--vary: " + unknown_name("option or parameter", name, known));
}

/// Empty if the setting can be varied.
std::string why_not_varied(const std::string& name, const Choices& choices) {
  if (name == "seed") return "the seed pairs the runs of different arms; use --runs for more seeds";
  check_varied_name(name, choices);
  const Option* option = find_option(name);
  if (option != nullptr && option->role != Role::Run) return "--" + name + " does not shape a run";
  const Choice* fixed = fixed_choice(choices, name);
  if (fixed != nullptr && fixed->source == Source::CommandLine && !(option && option->repeats)) {
    return fmt::format("{} fixes the same setting, and would have no effect", fixed->origin);
  }
  return {};
}

Axis parse_axis(const Choice& vary, const Choices& choices) {
  const auto refuse = [&](const std::string& why) {
    throw UsageError(fmt::format("{} {}: {}", vary.origin, vary.text, why));
  };
  const auto [names, list] = split_assignment(vary.text);
  const std::vector<std::string> steps = split(list, ',');
  if (steps.size() < 2 || std::ranges::count(steps, "") > 0) {
    refuse("give two or more values, as in evac-waste=1.2,2.0");
  }
  Axis axis{split(names, ':'), {}};
  for (std::string& name : axis.names) {
    name.erase(0, name.find_first_not_of('-'));
    if (const std::string why = why_not_varied(name, choices); !why.empty()) refuse(why);
  }
  for (const std::string& step : steps) {
    // The value of a single name may have a colon of its own.
    const auto values = axis.names.size() > 1 ? split(step, ':') : std::vector{step};
    if (values.size() != axis.names.size() || std::ranges::count(values, "") > 0) {
      refuse(fmt::format("'{}' needs a value for each of the {} names, with colons between them",
                         step, axis.names.size()));
    }
    ArmValues& settings = axis.steps.emplace_back();
    for (std::size_t i = 0; i < values.size(); ++i) settings.emplace_back(axis.names[i], values[i]);
  }
  return axis;
}

/// The last axis changes fastest.
std::vector<ArmValues> grid_of(const Choices& choices) {
  std::vector<ArmValues> grid(1);
  if (!choices.has("vary")) return grid;
  std::set<std::string> varied;
  for (const Choice& vary : choices.options.at("vary")) {
    const Axis axis = parse_axis(vary, choices);
    for (const std::string& name : axis.names) {
      if (!varied.insert(name).second) {
        throw UsageError(fmt::format("--vary names {} twice; list its values once", name));
      }
    }
    if (grid.size() * axis.steps.size() > kMostArms) {
      throw UsageError(fmt::format("--vary makes more than {} arms", kMostArms));
    }
    std::vector<ArmValues> wider;
    for (const ArmValues& point : grid) {
      for (const ArmValues& step : axis.steps) {
        std::ranges::copy(step, std::back_inserter(wider.emplace_back(point)));
      }
    }
    grid = std::move(wider);
  }
  return grid;
}

}  // namespace

std::vector<Arm> arms_of(const Choices& choices) {
  std::vector<Arm> arms;
  std::vector<Config> configs;
  std::map<std::string, unsigned> uses;
  for (const ArmValues& values : grid_of(choices)) {
    Choices own = choices;
    std::vector<std::string> settings;
    for (const auto& [name, value] : values) {
      own = own.with(name, value);
      settings.push_back(fmt::format("{}={}", name, value));
    }
    configs.emplace_back(own, arms.empty() ? nullptr : &arms.front().config);
    std::string label = values.empty() ? configs.back().workload().name : joined(settings, " ");
    if (const unsigned use = ++uses[label]; use > 1) label += fmt::format(" #{}", use);
    arms.push_back({label, values, configs.back()});
  }
  refuse_idle_options(configs);
  std::ranges::for_each(configs, check_memory);
  check_outputs(configs.front());
  return arms;
}

void describe_arms(const std::vector<Arm>& arms, Json& plan) {
  plan["simulated"] =
      std::ranges::any_of(arms, [](const Arm& arm) { return arm.config.get<bool>("simulate"); });
  plan["varied"] = Json::array();
  for (const auto& setting : arms.front().values) plan["varied"].push_back(setting.first);
  plan["arms"] = Json::array();
  for (const Arm& arm : arms) {
    Json values = Json::object();
    for (const auto& [name, value] : arm.values) values[name] = value;
    Json entry = {{"label", arm.label}, {"values", values}};
    entry.update(expected_of_run(arm.config));
    plan["arms"].push_back(entry);
  }
}

std::uint64_t seed_of_run(const Config& config, std::uint64_t run) {
  return config.get<std::uint64_t>("seed") + run;
}

}  // namespace evaclab
