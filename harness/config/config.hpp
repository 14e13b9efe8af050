#pragma once

#include <string>
#include <vector>

#include "harness/config/choices.hpp"
#include "harness/config/extensions.hpp"
#include "harness/config/flag_translation.hpp"
#include "harness/model/recorded_settings.hpp"

namespace evaclab {

inline constexpr double kHighestRate = 1e9;

/// Settings that are resolved and checked, with the choices that they came from.
class Config {
 public:
  /// Throws `UsageError`. With a `baseline`, relative workload sizes are resolved against its heap,
  /// so that all arms and trials of an experiment get the same load.
  explicit Config(Choices choices, const Config* baseline = nullptr);

  const Settings& operator*() const { return settings_; }
  const Settings* operator->() const { return &settings_; }
  /// Unless a JVM makes the run, flags have become the choices that they stand for.
  const Choices& choices() const { return choices_; }
  /// With the flags as they were typed.
  const Choices& asked() const { return asked_; }
  const std::vector<jvm::Unused>& unused_flags() const { return unused_flags_; }
  bool given(OptionRef option) const { return choices_.has(option); }
  /// The same load, with one option changed. Throws `UsageError`.
  Config with(OptionRef option, const Value& value) const {
    return Config(asked_.with(option, value), this);
  }

  const Extensions& extensions() const { return *extensions_; }
  const WorkloadType& workload() const { return *workload_; }
  /// Of the machine that the run gets, real or simulated.
  unsigned cores() const;
  /// Requests a second by which requests are scheduled: the workload's own rate in a closed loop.
  double scheduled_rate() const;

  /// Why the option has no effect here; empty if it has.
  std::string idleness(const Option& option) const;
  std::string idleness_of_policy_parameter(const std::string& name) const;
  /// As the command of `arguments` resolves it, which lacks the choices that are idle here.
  Config without_idle_choices() const;

  /// What follows `evaclab run` to make this run again. Only options of `Role::Run`, and none that
  /// is idle here.
  std::vector<std::string> arguments() const;
  /// The whole of that command, quoted for a shell.
  std::string command() const;
  /// A result's `config`.
  RecordedSettings recorded() const;

 private:
  void apply_default(const Option& option);
  void choose_workload();
  void choose_costs();
  /// Whether its value here is that of the run. A JVM has defaults of its own.
  bool is_in_force(const Option& option) const;
  /// The context's rate is zero unless the user gave one.
  WorkloadContext sizing_context() const;
  Parameters chosen_parameters() const;
  Parameters resolved(Parameters parameters, const WorkloadContext& context) const;
  Parameters parameters_to_pass() const;

  Choices asked_;
  Choices choices_;
  std::vector<jvm::Unused> unused_flags_;
  const Extensions* extensions_;
  Settings settings_;
  const WorkloadType* workload_ = nullptr;
  /// The baseline's, or else its own.
  WorkloadContext sizing_;
};

}  // namespace evaclab
