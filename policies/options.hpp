#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "policies/registry.hpp"

namespace evaclab {

/// One field of `PolicySettings`, as the command line, scenarios, help and results show it.
struct PolicyOption {
  /// The name, the help, and the range or choices. `default_value` gives only the type, since
  /// `default_rule` describes the default.
  Parameter parameter;
  /// "PERCENT"; empty for choices and on/off.
  std::string placeholder;
  /// Its title in the help.
  std::string group;
  /// Where the field lies, by which code can name the option without spelling it.
  std::function<const void*(const PolicySettings&)> address_in;
  /// The value that holds, also where the field is unset and follows another.
  std::function<ParameterValue(const PolicySettings&)> get;
  /// The value must be one that `parameter` allows.
  std::function<void(PolicySettings&, const ParameterValue&)> set;
  Idleness idle;
  /// Whether it is there to keep copies from failing, so that those are what to compare.
  bool bears_on_evacuation = false;
  /// For soaks and campaigns; never empty. Under each, a load that fits the heap must run.
  std::vector<ParameterValue> draws;
};

/// In the order of the help, `preset` among them. The registry gives the choices of the options
/// that name a policy.
std::vector<PolicyOption> policy_options(const PolicyRegistry& registry = built_in_policies());

/// The preset that `given` names, or the default one, with the other options of `given` laid over
/// it. Throws `BadParameters` if they contradict each other. It leaves `parameters` empty.
PolicySettings resolve_policy_settings(const std::map<std::string, ParameterValue>& given,
                                       Mode mode);

/// Every choice, or the ends and the middle of the range, or else the default alone.
std::vector<ParameterValue> values_to_draw(const Parameter& parameter);

}  // namespace evaclab
