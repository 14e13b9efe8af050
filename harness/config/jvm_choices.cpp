#include "harness/config/jvm_choices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "harness/config/binding.hpp"
#include "harness/config/config.hpp"
#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/model/metrics.hpp"
#include "harness/support/errors.hpp"

namespace evaclab {
namespace {

constexpr const char* kNoFlag = "on a JVM, which has no flag for it";

bool is_among(const Option& option, std::initializer_list<SettingsField> fields) {
  return std::ranges::count(fields, option.field) > 0;
}

bool shapes_the_twin(const Option& option) {
  return is_among(option, {&Settings::workload, &Settings::parameters, &Settings::threads,
                           &Settings::rate, &Settings::ops, &Settings::watchdog});
}

/// Absent for one that no flag stands for.
std::optional<Value> value_of_parameter(const std::string& name, const Choice& choice) {
  if (!idleness_of_parameter_on_jvm(name).empty()) return std::nullopt;
  return blaming(choice.origin,
                 [&] { return Domain::of(*jvm::declared_parameter(name)).parse(choice.text); });
}

void require_requests_for(Metric wanted) {
  using namespace metric;
  const bool is_latency = wanted->percentile && wanted->percentile->of == Sampled::Requests;
  const std::array others = {kOpsCount, kThroughput, kOpsMissed, kLatencyMax, kGcCpuPerOp};
  if (!is_latency && std::ranges::count(others, wanted) == 0) return;
  throw UsageError(fmt::format(
      "{} cannot be measured for your own program, whose requests evaclab does not see; "
      "run.seconds, gc.cpu and the pauses can",
      wanted.name()));
}

}  // namespace

Options jvm_options() {
  using enum Command;
  return in_group(
      "JVM",
      {bound(&Settings::java,
             {.name = "java",
              .placeholder = "PATH",
              .help = "Run the Java twin of churn, cache or trees on this `java`, or JDK. With a "
                      "program of your own, the JVM that runs it.",
              .commands = {Run, Compare, Search, Calibrate}}),
       bound(&Settings::java_arguments,
             {.name = "java-arg",
              .placeholder = "WORD",
              .help = "A word of your own program's java command. On a command line, end with "
                      "`-- java ARGS...` instead.",
              .commands = {Run, Compare, Search},
              .verbatim = true}),
       bound(&Settings::jvm_flags, {.name = "jvm-flag",
                                    .placeholder = "FLAG",
                                    .help = "The same as a pasted flag. A JVM gets it unchanged.",
                                    .commands = {Run, Compare, Search, Soak, Calibrate},
                                    .verbatim = true})});
}

bool runs_on_jvm(const Choices& choices) {
  return choices.has(&Settings::java) || choices.has(&Settings::java_arguments);
}

void adopt_java_command(const Arguments& words, Choices& choices) {
  if (words.empty() || std::filesystem::path(words[0]).filename() != "java") {
    throw UsageError(
        "-- must be followed by a java command, as in `-- java -jar app.jar`: evaclab adds flags "
        "to it, and runs no shell or script");
  }
  const Arguments arguments(words.begin() + 1, words.end());
  java::LauncherLine::of(arguments);
  for (const std::string& word : arguments) {
    choices.set(&Settings::java_arguments, {word, Source::CommandLine, "-- java"});
  }
  if (words[0] == "java") return;
  if (choices.has(&Settings::java)) {
    throw UsageError(fmt::format("--java contradicts -- {}: choose one", words[0]));
  }
  choices.set(&Settings::java, {words[0], Source::CommandLine, "-- " + words[0]});
}

bool needs_no_flag(const Option& option) {
  return option.role != Role::Run || shapes_the_twin(option) ||
         is_among(option,
                  {&Settings::duration, &Settings::warmup, &Settings::seed, &Settings::limits,
                   &Settings::java, &Settings::java_arguments, &Settings::jvm_flags});
}

std::vector<JvmFlag> flags_for(const Option& option, const std::string& text) {
  if (jvm::flags_of(option.name).empty()) return {};
  return jvm::flags_for(option.name, option.domain.parse(text));
}

std::string idleness_of_parameter_on_jvm(const std::string& name) {
  const bool has_flag = find_option(name) == nullptr && !jvm::flags_of(name).empty();
  return has_flag ? "" : kNoFlag;
}

std::string idleness_on_jvm(const Option& option, const Choices& choices) {
  if (shapes_the_twin(option) && choices.has(&Settings::java_arguments)) {
    return "on your own program";
  }
  if (option.field == &Settings::region_log) return "on a JVM, whose log has no samples of regions";
  if (option.field == &Settings::jobs) return "on a JVM, whose runs are made one at a time";
  if (option.field == &Settings::draw) return "on a JVM";
  return needs_no_flag(option) || !jvm::flags_of(option.name).empty() ? "" : kNoFlag;
}

Choices without_overridden_choices(Choices choices) {
  if (!runs_on_jvm(choices)) return choices;
  std::map<std::string, Source> pasted;
  for (const Choice& choice : choices.all(&Settings::jvm_flags)) {
    for (const JvmFlag& flag : java::flags_among({choice.text})) pasted[flag.name] = choice.source;
  }
  const auto is_overridden = [&](const std::vector<JvmFlag>& flags, const Choice& choice) {
    return std::ranges::any_of(flags, [&](const JvmFlag& flag) {
      return pasted.contains(flag.name) && pasted[flag.name] > choice.source;
    });
  };
  std::erase_if(choices.options, [&](const auto& entry) {
    return is_overridden(flags_for(*entry.first, entry.second.back().text), entry.second.back());
  });
  std::erase_if(choices.policy_parameters, [&](const auto& entry) {
    const std::optional<Value> value = value_of_parameter(entry.first, entry.second);
    return value && is_overridden(jvm::flags_for(entry.first, *value), entry.second);
  });
  if (!choices.has(&Settings::java_arguments)) return choices;
  const Source program = choices.last(&Settings::java_arguments).source;
  std::erase_if(choices.options[&Settings::java_arguments],
                [&](const Choice& word) { return word.source < program; });
  std::erase_if(choices.parameters,
                [&](const auto& entry) { return entry.second.source < program; });
  if (!choices.parameters.empty()) {
    throw UsageError(choices.parameters.begin()->second.origin +
                     " has no effect on your own program");
  }
  return choices;
}

Settings settings_on_jvm(const Choices& choices) {
  Choices used = choices;
  std::erase_if(used.options,
                [&](const auto& entry) { return !idleness_on_jvm(*entry.first, choices).empty(); });
  for (const auto& [option, list] : used.options) {
    if (needs_no_flag(*option) || !flags_for(*option, list.back().text).empty()) continue;
    throw UsageError(
        fmt::format("{} {}: the JVM has no flag for that", list.back().origin, list.back().text));
  }
  Settings settings = used.chosen();
  for (const auto& [name, choice] : choices.policy_parameters) {
    if (const std::optional<Value> value = value_of_parameter(name, choice))
      settings.policy.parameters.entries[name] = {*value, true};
  }
  settings.policy_parameters = settings.policy.parameters;
  if (!settings.java) settings.java = "java";
  if (!used.has(&Settings::heap)) settings.heap = heap_in_flags(settings).value_or(settings.heap);
  if (settings.runs_own_program()) {
    for (const Limit& limit : settings.limits) require_requests_for(limit.metric);
    if (settings.metric) require_requests_for(*settings.metric);
  }
  return settings;
}

std::optional<Bytes> heap_in_flags(const Settings& settings) {
  Arguments options;
  if (settings.runs_own_program())
    options = java::LauncherLine::of(settings.java_arguments).options;
  options.insert(options.end(), settings.jvm_flags.begin(), settings.jvm_flags.end());
  const std::vector<JvmFlag> flags = java::flags_among(options);
  if (const auto heap = java::size_in(java::last_flag(flags, "MaxHeapSize"))) return heap;
  const auto sizes_heap = [](const JvmFlag& flag) {
    return matches_any(flag.name, java::kMemoryFlags);
  };
  if (std::ranges::none_of(flags, sizes_heap)) return std::nullopt;
  return java::heap_from_memory(flags);
}

const WorkloadType& program_as_workload(const Settings& settings) {
  static std::map<std::string, WorkloadType> programs;
  const std::string name =
      std::filesystem::path(java::LauncherLine::of(settings.java_arguments).program_name())
          .filename();
  return programs
      .try_emplace(
          name, WorkloadType{.name = name, .default_rate = [](const Parameters&) { return 0.0; }})
      .first->second;
}

void require_twin(const std::string& workload) {
  if (matches_any(workload, "churn cache trees")) return;
  throw UsageError(
      fmt::format("--java: the workload {} has no Java twin; churn, cache and trees do", workload));
}

}  // namespace evaclab
