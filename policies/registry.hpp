#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "policies/settings.hpp"

namespace evaclab {

/// Why something changes nothing under these settings ("with --mode none"); empty if it can.
using Idleness = std::function<std::string(const PolicySettings&, Mode)>;

/// What `--policy-param NAME=VALUE` may set. Policies in force that declare the same name share
/// its value, and so must declare it alike.
struct PolicyParameter : Parameter {
  // NOLINTNEXTLINE(google-explicit-constructor): most need no more than a `Parameter` says.
  PolicyParameter(Parameter plain, Idleness when_idle = {})
      : Parameter(std::move(plain)), idle(std::move(when_idle)) {}

  /// May be empty.
  Idleness idle;
  /// For soaks and campaigns, where a load that fits the heap could not run over the whole range.
  std::vector<ParameterValue> draws;
};

/// What a policy is made from. It does not outlive the constructor, so copy what is needed.
struct PolicyContext {
  /// A policy that wraps another appears here under the name of the innermost.
  const PolicySettings& settings;
  const HeapSettings& heap;
  /// A value for each parameter that it declares.
  const Parameters& parameters;
  /// Makes the policy that it wraps; `Wrapper` calls this.
  std::function<std::unique_ptr<Policy>()> make_wrapped;
};

struct PolicyDescription {
  std::string name;
  std::string summary;
  std::vector<PolicyParameter> parameters;
  /// A registered policy of the same kind. This one gains its parameters, and the other policies
  /// work with this one as they would with that.
  std::string wraps;
};

struct PolicyType : PolicyDescription {
  PolicyKind kind = PolicyKind::Trigger;
  std::function<std::unique_ptr<Policy>(const PolicyContext&)> make;
};

/// The policies that can be chosen by name. `add` throws `BadParameters` if a name is taken, or if
/// what is to be wrapped is not there.
class PolicyRegistry {
 public:
  /// Its base class gives the kind. It is made from a `PolicyContext` if it can be.
  template <std::derived_from<Policy> Concrete>
  void add(PolicyDescription description) {
    add<Concrete>(std::move(description), [](const PolicyContext& context) {
      if constexpr (std::constructible_from<Concrete, const PolicyContext&>) {
        return std::make_unique<Concrete>(context);
      } else {
        return std::make_unique<Concrete>();
      }
    });
  }
  /// With a factory of its own.
  template <std::derived_from<Policy> Made>
  void add(PolicyDescription description,
           std::function<std::unique_ptr<Made>(const PolicyContext&)> make) {
    add_type({std::move(description), Made::kKind, std::move(make)});
  }

  /// In the order that they were added.
  const std::vector<PolicyType>& types() const { return types_; }
  std::vector<std::string> names(PolicyKind kind) const;
  /// Throws `BadParameters` if there is none.
  const PolicyType& find(PolicyKind kind, std::string_view name) const;

  /// Those of the policies in force, each name once. Throws `BadParameters` if two of the policies
  /// declare one differently.
  std::vector<PolicyParameter> parameters_in_force(const PolicySettings& settings) const;
  /// A value for each of those. Throws `BadParameters` if `settings` has one for another name, of
  /// another type or out of range.
  Parameters parameter_values(const PolicySettings& settings) const;
  /// Whether any policy declares it, in force or not.
  bool has_parameter(std::string_view name) const;
  /// For such a parameter: why it changes nothing ("with --trigger costs"); empty if it can.
  std::string parameter_idleness(std::string_view name, const PolicySettings& settings,
                                 Mode mode) const;

 private:
  void add_type(PolicyType type);

  std::vector<PolicyType> types_;
};

/// Copy it to add more.
const PolicyRegistry& built_in_policies();

/// Throws `BadParameters` for settings that the registry or a policy refuses, and `PolicyFault` if
/// a policy throws anything else as it is made.
Policies make_policies(const PolicySettings& settings, const HeapSettings& heap,
                       const PolicyRegistry& registry = built_in_policies());

}  // namespace evaclab
