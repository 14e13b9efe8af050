#include "harness/config/config.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/config/costs.hpp"
#include "harness/config/jvm_choices.hpp"
#include "harness/config/overwriting.hpp"
#include "harness/config/policy_choices.hpp"
#include "harness/config/scaling.hpp"
#include "harness/model/json/documents.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

/// For a workload that has no rate of its own.
constexpr double kRateOfLastResort = 1000;

RecordedValue recorded_as(const Value& value) {
  return std::visit(
      Overloaded{[](Bytes size) -> RecordedValue { return size.count(); },
                 [](Duration time) -> RecordedValue { return to_seconds(time); },
                 [](const std::string& text) -> RecordedValue { return valid_utf8(text); },
                 [](const auto& plain) -> RecordedValue { return plain; }},
      value);
}

RecordedValue recorded_option(const Option& option, const Config& config) {
  if (option.repeats) {
    std::vector<std::string> texts;
    for (const Choice& choice : config.choices().all(option))
      texts.push_back(valid_utf8(choice.text));
    return texts;
  }
  const std::optional<Value> value = option.load(*config);
  if (!value) return {};
  return std::holds_alternative<bool>(*value) && !option.flag ? spell(*value) : recorded_as(*value);
}

bool same_values(const Parameters& some, const Parameters& others) {
  return std::ranges::equal(some.entries, others.entries, [](const auto& one, const auto& other) {
    return one.second.value == other.second.value;
  });
}

void check_region_count(const Settings& settings) {
  const RegionCount regions = settings.region_size.floor(settings.heap);
  if (regions >= kFewestRegions && regions <= kMostRegions) return;
  throw UsageError(fmt::format("--heap {} holds {} regions of --region-size {}, but needs {} to {}",
                               spell(settings.heap), regions.count(),
                               spell(settings.region_size.bytes()), kFewestRegions.count(),
                               kMostRegions.count()));
}

void check_limits_are_measured(const Settings& settings) {
  for (const Limit& limit : settings.limits) {
    if (settings.simulate && limit.metric->real_only) {
      throw UsageError("the limit '" + limit.text +
                       "' is on a metric that --simulate does not measure");
    }
  }
}

}  // namespace

Config::Config(Choices choices, const Config* baseline)
    : asked_(std::move(choices)),
      choices_(without_overridden_choices(asked_)),
      unused_flags_(runs_on_jvm(choices_)
                        ? std::vector<jvm::Unused>()
                        : jvm::translate_flags(choices_, baseline != nullptr
                                                             ? std::optional(baseline->sizing_.heap)
                                                             : std::nullopt)),
      extensions_(&extensions_for(choices_)),
      settings_(runs_on_jvm(choices_) ? settings_on_jvm(choices_) : choices_.chosen()) {
  // Other defaults depend on these, wherever they stand in the table.
  for (const OptionRef option : std::initializer_list<OptionRef>{
           &Settings::workload, &Settings::simulate, &Settings::region_size}) {
    apply_default(*option);
  }
  if (!settings_.java) check_region_count(settings_);
  choose_workload();
  if (!settings_.java) choose_policies(choices_, extensions_->policies, settings_);
  apply_default(*OptionRef(&Settings::layout));
  sizing_ = baseline != nullptr ? baseline->sizing_ : sizing_context();
  settings_.parameters = resolved(chosen_parameters(), sizing_);
  for (const Option& option : all_options()) apply_default(option);
  if (given(&Settings::costs)) choose_costs();
  check_limits_are_measured(settings_);
  // An arm on real threads runs at full size.
  if (!settings_.simulate) settings_.scale = 1;
  check_scale(*this);
  protect_inputs_of_run(choices_, settings_, workload());
}

void Config::apply_default(const Option& option) {
  if (option.settle && !given(option)) option.settle(settings_, *this);
}

void Config::choose_costs() {
  const Choice& choice = choices_.last(&Settings::costs);
  settings_.costs =
      blaming(choice.origin, [&] { return spelled_costs(choice.text, settings_.policy.preset); });
  protect_input(choice.text, "the cost file", choices_);
}

void Config::choose_workload() {
  if (settings_.runs_own_program()) {
    workload_ = &program_as_workload(settings_);
    settings_.workload = workload_->name;
    return;
  }
  const std::vector<WorkloadType>& types = extensions_->workloads;
  if (given(&Settings::workload)) {
    settings_.workload = spell(blaming(choices_.last(&Settings::workload).origin, [&] {
      return Domain::one_of(names_in(types)).parse(settings_.workload);
    }));
  }
  workload_ = &item_named(types, "workload", settings_.workload);
  if (settings_.java) require_twin(settings_.workload);
}

bool Config::is_in_force(const Option& option) const {
  if (!settings_.java || option.field == &Settings::workload) return true;
  if (option.field == &Settings::heap &&
      (!settings_.runs_own_program() || heap_in_flags(settings_)))
    return true;
  return idleness(option).empty() && (given(option) || needs_no_flag(option));
}

unsigned Config::cores() const { return settings_.simulate ? settings_.cores : host_cores(); }

double Config::scheduled_rate() const {
  const double rate =
      settings_.rate > 0 ? settings_.rate : workload().default_rate(settings_.parameters);
  return rate > 0 ? rate : kRateOfLastResort;
}

std::string Config::idleness(const Option& option) const {
  if (settings_.java) return idleness_on_jvm(option, choices_);
  return option.idle ? option.idle(*this) : "";
}

std::string Config::idleness_of_policy_parameter(const std::string& name) const {
  if (settings_.java) return idleness_of_parameter_on_jvm(name);
  return extensions_->policies.parameter_idleness(name, settings_.policy, settings_.mode);
}

Config Config::without_idle_choices() const {
  Choices passed = choices_;
  std::erase_if(passed.options, [&](const auto& entry) { return !idleness(*entry.first).empty(); });
  std::erase_if(passed.policy_parameters, [&](const auto& entry) {
    return !idleness_of_policy_parameter(entry.first).empty();
  });
  return Config(passed, this);
}

WorkloadContext Config::sizing_context() const {
  return {.heap = settings_.heap,
          .region_size = settings_.region_size,
          .threads = settings_.threads,
          .seed = settings_.seed,
          .rate = given(&Settings::rate) ? settings_.rate : 0,
          .layout = settings_.object_layout()};
}

Parameters Config::chosen_parameters() const {
  const WorkloadType& type = workload();
  Parameters chosen;
  for (const Parameter& parameter : type.parameters)
    chosen.entries[parameter.name] = {parameter.default_value};
  for (const auto& entry : choices_.parameters) {
    chosen.entries[entry.first] = blaming(entry.second.origin, [&] {
      const Parameter& parameter =
          item_named(type.parameters, type.name + " parameter", entry.first);
      return Parameters::Entry{Domain::of(parameter).parse(entry.second.text), true};
    });
  }
  return chosen;
}

Parameters Config::resolved(Parameters parameters, const WorkloadContext& context) const {
  try {
    if (workload().resolve) workload().resolve(parameters, context);
  } catch (const BadParameters& error) {
    throw UsageError(workload().name + ": " + error.what());
  }
  return parameters;
}

/// The shortest list from which a run by itself arrives at these parameters: those chosen, or also
/// those that sizing changed, or all.
Parameters Config::parameters_to_pass() const {
  Parameters passed = chosen_parameters();
  for (const bool unchanged_too : {false, true}) {
    try {
      if (same_values(resolved(passed, sizing_context()), settings_.parameters)) break;
    } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch)
      // Relative sizes may be impossible in this heap, though the baseline's absolute ones are not.
    }
    for (auto& [name, entry] : passed.entries) {
      const Value& wanted = settings_.parameters.entries.at(name).value;
      if (unchanged_too || entry.value != wanted) entry = {wanted, true};
    }
  }
  return passed;
}

std::vector<std::string> Config::arguments() const {
  std::vector<std::string> words;
  for (const Option& option : all_options()) {
    if (option.role != Role::Run || !idleness(option).empty()) continue;
    if (option.repeats) {
      for (const Choice& choice : choices_.all(option)) option.append_to(words, choice.text);
    } else if (given(option) ||
               (option.pinned && is_in_force(option) && option.load(settings_) != Value(false))) {
      option.append_to(words, spell(*option.load(settings_)));
    }
  }
  for (const auto& [name, entry] : settings_.policy.parameters.entries) {
    if (idleness_of_policy_parameter(name).empty())
      OptionRef(&Settings::policy_parameters)->append_to(words, name + "=" + spell(entry.value));
  }
  for (const auto& [name, entry] : parameters_to_pass().entries) {
    if (entry.given)
      OptionRef(&Settings::parameters)->append_to(words, name + "=" + spell(entry.value));
  }
  return words;
}

std::string Config::command() const { return program_name() + " run " + shell_line(arguments()); }

RecordedSettings Config::recorded() const {
  const Settings& run = settings_;
  const auto known = [&](auto field) {
    return is_in_force(*OptionRef(field)) ? std::optional(run.*field) : std::nullopt;
  };
  RecordedSettings record{
      {run.workload, run.seed, known(&Settings::threads), known(&Settings::rate), run.warmup,
       known(&Settings::heap), known(&Settings::mode), std::string(name_of(run.policy.preset)),
       known(&Settings::gc_threads), known(&Settings::verify), known(&Settings::cores)}};
  if (run.java) record.preset.reset();
  if (!run.java && run.policy.preset == Preset::Jdk27) {
    record.unverified =
        "The jdk27 preset is unverified: its rules were never compared with a running JDK 27.";
  }
  for (const Option& option : all_options()) {
    if (option.role == Role::Run && option.store && is_in_force(option))
      record.options.add(option.name, recorded_option(option, *this));
  }
  record.params.emplace();
  for (const Parameter& parameter : workload().parameters) {
    record.params->add(parameter.name,
                       recorded_as(run.parameters.entries.at(parameter.name).value));
  }
  record.policy_params.emplace();
  for (const auto& [name, entry] : run.policy_parameters.entries)
    record.policy_params->add(name, recorded_as(entry.value));
  return record;
}

}  // namespace evaclab
