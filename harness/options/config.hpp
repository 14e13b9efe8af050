#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/options/choices.hpp"
#include "harness/text/json.hpp"
#include "mutators/workload.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// Every option and workload parameter, resolved and checked.
class Config {
 public:
  /// Throws `UsageError`. With a `baseline`, relative workload sizes are resolved against its heap,
  /// so that all arms and trials of an experiment get the same load.
  explicit Config(Choices choices, const Config* baseline = nullptr);

  /// Absent if the option was not chosen and has no default.
  const std::optional<Value>& value(const std::string& option) const;
  /// T is one of `Value`'s types, or an enum with names.
  template <class T>
  T get(const std::string& option) const {
    if constexpr (std::is_enum_v<T>) {
      return enum_named<T>(get<std::string>(option)).value();
    } else {
      return std::get<T>(value(option).value());
    }
  }
  template <class T>
  std::optional<T> find(const std::string& option) const {
    return value(option) ? std::optional(get<T>(option)) : std::nullopt;
  }
  /// The values of a repeating option.
  std::vector<std::string> all(const std::string& option) const;
  bool given(const std::string& option) const { return choices_.has(option); }
  const Choices& choices() const { return choices_; }

  /// Why the option has no effect here; empty if it has.
  std::string idleness(const Option& option) const;

  const WorkloadType& workload() const;
  const Parameters& parameters() const;

  /// What follows `evaclab run` to make this run again. Only options of `Role::Run`, and none that
  /// is idle here.
  std::vector<std::string> arguments() const;
  /// The whole of that command, quoted for a shell.
  std::string command() const;
  /// A result's `config`.
  Json to_json() const;

 private:
  /// The context's rate is zero unless the user gave one.
  WorkloadContext sizing_context() const;
  Parameters chosen_parameters() const;
  Parameters resolved(Parameters parameters, const WorkloadContext& context) const;
  Parameters parameters_to_pass() const;

  Choices choices_;
  std::optional<WorkloadContext> baseline_;
  // Filled on demand while constructing, so that a default can depend on any other option.
  mutable std::map<std::string, std::optional<Value>> values_;
  mutable std::optional<WorkloadType> workload_;
  mutable std::optional<Parameters> parameters_;
};

/// Appends the words that give `option` this value.
void append_argument(std::vector<std::string>& words, const Option& option,
                     const std::string& text);

/// Throws `UsageError` for a chosen option that has no effect in any of the arms.
void refuse_idle_options(std::span<const Config> arms);
/// Throws `UsageError` if an output cannot be written, or two share a path.
void check_outputs(const Config& config);
/// Whether an output goes to stdout, so that nothing else may.
bool writes_to_stdout(const Config& config);
/// Throws `UsageError` for a heap beyond the memory of the machine or cgroup.
void check_memory(const Config& config);

/// The built-in workloads, then those of the plugins chosen.
std::vector<WorkloadType> available_workloads(const Choices& choices);
PolicyRegistry available_policies(const Choices& choices);

}  // namespace evaclab
