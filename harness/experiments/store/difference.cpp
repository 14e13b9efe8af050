#include "harness/experiments/store/difference.hpp"

#include <fmt/core.h>

#include "harness/engines/engine.hpp"
#include "harness/model/json/documents.hpp"

namespace evaclab {
namespace {

using Values = Named<RecordedValue>;
using Exempt = std::function<bool(const std::string& name)>;

/// A tool that has rewritten the JSON may have made 1000 of 1000.0.
bool are_equal(const RecordedValue& one, const RecordedValue& other) {
  const auto* const whole = std::get_if<std::uint64_t>(&one);
  return one == other || (whole != nullptr && other == RecordedValue(static_cast<double>(*whole)));
}

std::optional<std::string> first_difference(const Values& one, const Values& other,
                                            const Exempt& exempt = {}) {
  const auto value_in = [](const Values& values, const std::string& name) {
    const RecordedValue* const value = values.find(name);
    return value != nullptr ? *value : RecordedValue();
  };
  for (const Values* names : {&one, &other}) {
    for (const auto& [name, unused] : names->entries) {
      const RecordedValue a = value_in(one, name);
      const RecordedValue b = value_in(other, name);
      if (are_equal(a, b) || are_equal(b, a) || (exempt && exempt(name))) continue;
      return fmt::format("{} is {} in one and {} in the other", name, json_text(a), json_text(b));
    }
  }
  return std::nullopt;
}

/// Seeds are left to the caller.
std::optional<std::string> expectation_difference(const Expected& one, const Expected& other,
                                                  const Exempt& exempt = {}) {
  const auto or_seed = [&](const std::string& name) {
    return name == OptionRef(&Settings::seed)->name || (exempt && exempt(name));
  };
  if (auto found = first_difference(one.config.options, other.config.options, or_seed))
    return found;
  for (const auto parameters : {&RecordedSettings::params, &RecordedSettings::policy_params}) {
    if (auto found = first_difference((one.config.*parameters).value_or(Values()),
                                      (other.config.*parameters).value_or(Values())))
      return found;
  }
  const auto build_of = [](const Expected& run) {
    return Values{
        {{"the build of the program and its plugins", run.build ? *run.build : RecordedValue()}}};
  };
  return first_difference(build_of(one), build_of(other));
}

Values question_of(const ComparisonPlan& plan) {
  std::vector<std::string> metrics(plan.metric_candidates.size());
  std::ranges::transform(plan.metric_candidates, metrics.begin(), &Metric::name);
  return {{{"margin", plan.margin},
           {"metric", metrics.empty() ? RecordedValue(plan.metric.name()) : metrics}}};
}

Values question_of(const SearchPlan& plan) { return {{{"find", std::string(name_of(plan.find))}}}; }

Values essence_of(const auto& plan) {
  Values essence = question_of(plan);
  essence.add("version", plan.version);
  essence.add("varied", plan.varied);
  essence.add("the number of arms", plan.arms.size());
  for (std::size_t arm = 0; arm < plan.arms.size(); ++arm)
    essence.add(fmt::format("the label of arm {}", arm + 1), plan.arms[arm].label);
  return essence;
}

template <class Kind>
std::optional<std::string> difference_of_plans(const Kind& one, const Kind& other) {
  std::optional<std::string> found = first_difference(essence_of(one), essence_of(other));
  // Blocks in separate folders each find their own, and both runs of a pair still share one.
  const auto is_piloted = [&](const std::string& name) {
    return one.warmup && other.warmup && name == OptionRef(&Settings::warmup)->name;
  };
  for (std::size_t arm = 0; !found && arm < one.arms.size(); ++arm) {
    found = expectation_difference(one.arms[arm], other.arms[arm], is_piloted);
  }
  return found;
}

}  // namespace

Expected expected_of_run(const Config& config) {
  return {config.without_idle_choices().recorded(), engine_for(*config).build(config)};
}

std::optional<std::string> run_difference(const Expected& expected, std::uint64_t seed,
                                          const RunResult& result) {
  if (result.config.seed != seed)
    return fmt::format("seed is {} in one and {} in the other", seed, result.config.seed);
  // A plan of 0.1.0 lists options even for an arm whose runs were not given them, as idle there.
  const auto was_withheld = [&](const std::string& name) {
    const Option* const option = find_option(name);
    return !expected.build && option != nullptr && option->idle &&
           result.command.find(" --" + name + " ") == std::string::npos;
  };
  return expectation_difference(expected, {result.config, result.build}, was_withheld);
}

bool is_same_run(const RunResult& one, const RunResult& other) {
  return one.outcome == other.outcome && one.metrics == other.metrics &&
         !expectation_difference({one.config, one.build}, {other.config, other.build});
}

std::optional<std::string> plan_difference(const ComparisonPlan& one, const ComparisonPlan& other) {
  return difference_of_plans(one, other);
}
std::optional<std::string> plan_difference(const SearchPlan& one, const SearchPlan& other) {
  return difference_of_plans(one, other);
}

}  // namespace evaclab
