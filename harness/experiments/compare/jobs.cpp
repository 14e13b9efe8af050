#include "harness/experiments/compare/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/config/pasted/pasted.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

constexpr const char* kDefaultJobsFolder = "evaclab-results";

bool needs_a_verdict(const Option& option) {
  return option.role == Role::Output || option.field == &Settings::fail_on_worse;
}

/// In a job, a scenario's choices are long options, which would win over the flags that replace
/// them.
void drop_what_flags_replace(Choices& common, const Config& arm) {
  drop_flags_without_meaning(common);
  const Choices& used = arm.choices();
  std::erase_if(common.options, [&](const auto& entry) {
    return !entry.first->repeats && used.has(entry.first) &&
           jvm::comes_from_a_flag(used.last(entry.first));
  });
  std::erase_if(common.policy_parameters, [&](const auto& entry) {
    return used.policy_parameters.contains(entry.first) &&
           jvm::comes_from_a_flag(used.policy_parameters.at(entry.first));
  });
}

/// A scenario or a pasted flag may choose what is varied or idle, but a command line may not.
void drop_what_has_no_effect(Choices& common, const std::vector<Arm>& arms) {
  for (const auto& [name, value] : arms.front().values.entries) drop_varied(name, common);
  std::erase_if(common.options, [&](const auto& entry) {
    return needs_a_verdict(*entry.first) || std::ranges::none_of(arms, [&](const Arm& arm) {
             return arm.config.idleness(*entry.first).empty();
           });
  });
  std::erase_if(common.policy_parameters, [&](const auto& entry) {
    return std::ranges::none_of(arms, [&](const Arm& arm) {
      return arm.config.idleness_of_policy_parameter(entry.first).empty();
    });
  });
}

/// A scheduler takes a line for a job, and the POSIX shell has no escape for a newline.
std::string on_one_line(const std::string& command) {
  if (command.find('\n') == std::string::npos) return command;
  return fmt::format(
      "eval \"$({})\"",
      shell_line({"printf", "%b", replaced(replaced(command, "\\", "\\\\"), "\n", "\\n")}));
}

}  // namespace

std::optional<std::string> results_folder_of(const Config& config) {
  if (!config->emit_jobs && !config->block) return config->out;
  if (config->emit_jobs && config->block) throw UsageError("--emit-jobs contradicts --block");
  for (const auto& [option, choices] : config.choices().options) {
    if (!needs_a_verdict(*option) || choices.back().source != Source::CommandLine) continue;
    throw UsageError(fmt::format("--{} has no effect with --{}; give it to `evaclab report`",
                                 option->name, config->emit_jobs ? "emit-jobs" : "block"));
  }
  return config->out.value_or(kDefaultJobsFolder);
}

std::string job_lines(Choices common, const std::vector<Arm>& arms, unsigned blocks) {
  drop_what_has_no_effect(common, arms);
  if (!arms.front().config->java) drop_what_flags_replace(common, arms.front().config);
  common = common.without(&Settings::emit_jobs)
               .with(&Settings::out, results_folder_of(arms.front().config).value());
  std::vector<std::string> words = {program_path(), "compare"};
  for (const auto& [option, choices] : common.options) {
    for (const Choice& choice : choices) option->append_to(words, choice.text);
  }
  for (const auto& [name, choice] : common.parameters)
    OptionRef(&Settings::parameters)->append_to(words, name + "=" + choice.text);
  for (const auto& [name, choice] : common.policy_parameters)
    OptionRef(&Settings::policy_parameters)->append_to(words, name + "=" + choice.text);
  std::string lines;
  for (unsigned block = 1; block <= blocks; ++block)
    lines += on_one_line(fmt::format("{} --block {}", shell_line(words), block)) + "\n";
  return lines;
}

}  // namespace evaclab
