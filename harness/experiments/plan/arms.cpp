#include "harness/experiments/plan/arms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/config/pasted/pasted.hpp"
#include "harness/config/preflight.hpp"
#include "harness/engines/engine.hpp"
#include "harness/experiments/store/difference.hpp"
#include "harness/model/json/documents.hpp"
#include "harness/support/host.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kMostArms = 256;

using ArmValues = Named<std::string>;

struct Axis {
  /// Several if they vary in step.
  std::vector<std::string> names;
  /// Each has a value for every name.
  std::vector<ArmValues> steps;
};

/// What a name in `--vary` stands for: an option, a parameter of a workload or a policy, or a flag
/// of the JVM.
struct Varied {
  const Option* option = nullptr;
  ParameterChoices Choices::* parameters = &Choices::parameters;
  std::string parameter;
  bool is_jvm_flag = false;
};

/// "param.NAME" always means the workload's parameter, and "policy-param.NAME" a policy's.
Varied varied_by(const std::string& name, const Choices& choices) {
  if (const Option* const option = find_option(name)) return {option};
  const std::string after_dot = name.substr(name.find('.') + 1);
  if (name.starts_with("param.")) return {.parameter = after_dot};
  if (name.starts_with("policy-param.")) return {nullptr, &Choices::policy_parameters, after_dot};

  // Only an arm's configuration can tell whether its own workload has the parameter.
  std::vector<std::string> known = names_in(all_options());
  const Extensions& extensions = extensions_for(choices);
  for (const WorkloadType& workload : extensions.workloads)
    std::ranges::move(names_in(workload.parameters), std::back_inserter(known));
  if (std::ranges::count(known, name) > 0) return {.parameter = name};
  if (extensions.policies.has_parameter(name)) return {nullptr, &Choices::policy_parameters, name};
  if (names_jvm_flag(name)) return {.is_jvm_flag = true};
  for (const PolicyType& policy : extensions.policies.types())
    std::ranges::move(names_in(policy.parameters), std::back_inserter(known));
  throw UsageError("--vary: " + unknown_name("option or parameter", name, known));
}

const Choice* fixed_choice(const Varied& varied, const Choices& choices) {
  if (varied.option != nullptr)
    return choices.has(*varied.option) && !varied.option->repeats ? &choices.last(*varied.option)
                                                                  : nullptr;
  const ParameterChoices& parameters = choices.*varied.parameters;
  return parameters.contains(varied.parameter) ? &parameters.at(varied.parameter) : nullptr;
}

/// Empty if the setting can be varied.
std::string why_not_varied(const Varied& varied, const Choices& choices) {
  if (varied.option != nullptr) {
    if (varied.option->field == &Settings::seed)
      return "the seed pairs the runs of different arms; use --runs for more seeds";
    if (varied.option->role != Role::Run)
      return "--" + varied.option->name + " does not shape a run";
  }
  const Choice* const fixed = fixed_choice(varied, choices);
  if (fixed == nullptr || fixed->source != Source::CommandLine) return "";
  return fmt::format("{} fixes the same setting, and would have no effect", fixed->origin);
}

Axis parse_axis(const Choice& vary, const Choices& choices) {
  const auto refuse = [&](const std::string& why) {
    throw UsageError(fmt::format("{} {}: {}", vary.origin, vary.text, why));
  };
  const auto [names, list] = split_assignment(vary.text);
  const std::vector<std::string> steps = split(list, ',');
  if (steps.size() < 2 || std::ranges::count(steps, "") > 0)
    refuse("give two or more values, as in evac-waste=1.2,2.0");
  Axis axis{split(names, ':'), {}};
  for (std::string& name : axis.names) {
    name.erase(0, name.find_first_not_of('-'));
    if (const std::string why = why_not_varied(varied_by(name, choices), choices); !why.empty())
      refuse(why);
  }
  for (const std::string& step : steps) {
    // The value of a single name may have a colon of its own.
    const auto values = axis.names.size() > 1 ? split(step, ':') : std::vector{step};
    if (values.size() != axis.names.size() || std::ranges::count(values, "") > 0) {
      refuse(fmt::format("'{}' needs a value for each of the {} names, with colons between them",
                         step, axis.names.size()));
    }
    ArmValues& settings = axis.steps.emplace_back();
    for (std::size_t i = 0; i < values.size(); ++i) settings.add(axis.names[i], values[i]);
  }
  return axis;
}

/// The last axis changes fastest.
std::vector<ArmValues> grid_of(const Choices& choices) {
  std::vector<ArmValues> grid(1);
  std::set<std::string> varied;
  for (const Choice& vary : choices.all(&Settings::vary)) {
    const Axis axis = parse_axis(vary, choices);
    for (const std::string& name : axis.names) {
      if (!varied.insert(name).second)
        throw UsageError(fmt::format("--vary names {} twice; list its values once", name));
    }
    if (grid.size() * axis.steps.size() > kMostArms)
      throw UsageError(fmt::format("--vary makes more than {} arms", kMostArms));
    std::vector<ArmValues> wider;
    for (const ArmValues& point : grid) {
      for (const ArmValues& step : axis.steps)
        std::ranges::copy(step.entries, std::back_inserter(wider.emplace_back(point).entries));
    }
    grid = std::move(wider);
  }
  return grid;
}

Choices with_values(const Choices& common, const ArmValues& values) {
  Choices own = common;
  for (const auto& [name, value] : values.entries) {
    if (const Varied varied = varied_by(name, common); varied.is_jvm_flag) {
      vary_jvm_flag(name, value, own);
    } else if (varied.option != nullptr) {
      own = own.with(*varied.option, value);
    } else {
      (own.*varied.parameters)
          .set(varied.parameter, {value, Source::CommandLine, varied.parameter});
    }
  }
  return own;
}

}  // namespace

void drop_varied(const std::string& name, Choices& choices) {
  const Varied varied = varied_by(name, choices);
  if (varied.is_jvm_flag) return drop_jvm_flag(name, choices);
  (choices.*varied.parameters).erase(varied.parameter);
  if (varied.option != nullptr && !varied.option->repeats) choices.options.erase(*varied.option);
}

std::vector<Arm> arms_of(const Choices& choices) {
  std::vector<Arm> arms;
  std::vector<Config> configs;
  std::map<std::string, unsigned> uses;
  for (ArmValues& values : grid_of(choices)) {
    configs.emplace_back(with_values(choices, values),
                         arms.empty() ? nullptr : &arms.front().config);
    std::vector<std::string> settings;
    for (auto& [name, value] : values.entries) {
      value = valid_utf8(value);
      settings.push_back(fmt::format("{}={}", name, value));
    }
    std::string label = settings.empty() ? configs.back()->workload : joined(settings, " ");
    if (const unsigned use = ++uses[label]; use > 1) label += fmt::format(" #{}", use);
    arms.push_back({label, values, configs.back()});
  }
  check_before_running(configs);
  engine_for(*configs.front()).check(configs);
  return arms;
}

Heading heading_of(const Invocation& invocation, const Scenario& scenario, const Config& config) {
  return {.version = std::string(program_version()),
          .build = engine_for(*config).build(config),
          .command = program_name() + " " + shell_line(invocation.words),
          .scenario = scenario.name,
          .description = scenario.description,
          .simulated = config->simulate,
          .engine = engine_for(*config).kind()};
}

void describe_arms(const std::vector<Arm>& arms, Plan& plan) {
  plan.varied.clear();
  for (const auto& [name, value] : arms.front().values.entries) plan.varied.push_back(name);
  plan.arms.clear();
  for (const Arm& arm : arms) {
    plan.arms.push_back({expected_of_run(arm.config), arm.label, arm.values});
    plan.simulated = plan.simulated || arm.config->simulate;
    if (plan.engine != engine_for(*arm.config).kind()) plan.engine.reset();
  }
}

}  // namespace evaclab
