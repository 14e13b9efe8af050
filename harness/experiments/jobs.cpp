#include "harness/experiments/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "harness/options/build.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

constexpr const char* kDefaultJobsFolder = "evaclab-results";

bool is_varied(const Arm& arm, const std::string& name) {
  return std::ranges::any_of(arm.values, [&](const auto& value) { return value.first == name; });
}

/// A scenario or a pasted flag may choose such an option, but a command line may not.
bool is_idle_throughout(const Option& option, const std::vector<Arm>& arms) {
  return std::ranges::none_of(arms,
                              [&](const Arm& arm) { return arm.config.idleness(option).empty(); });
}

std::vector<std::string> words_of_every_job(const std::vector<Arm>& arms) {
  const Arm& baseline = arms.front();
  std::vector<std::string> words = {installed_program(), "compare"};
  for (const auto& [name, choices] : baseline.config.choices().options) {
    const Option& option = *find_option(name);
    if (name == "emit-jobs" || name == "out" || name == "fail-on-worse" ||
        option.role == Role::Output || is_idle_throughout(option, arms)) {
      continue;
    }
    // The baseline's own value of a varied option comes last.
    for (std::size_t i = 0; i < choices.size() - (is_varied(baseline, name) ? 1 : 0); ++i) {
      append_argument(words, option, choices[i].text);
    }
  }
  for (const auto& [name, choice] : baseline.config.choices().parameters) {
    if (is_varied(baseline, "param." + name) || (!find_option(name) && is_varied(baseline, name))) {
      continue;
    }
    append_argument(words, *find_option("param"), name + "=" + choice.text);
  }
  append_argument(words, *find_option("out"), results_folder_of(baseline.config).value());
  return words;
}

/// A scheduler takes a line for a job, and the POSIX shell has no escape for a newline.
std::string on_one_line(std::string command) {
  if (command.find('\n') == std::string::npos) return command;
  boost::replace_all(command, "\\", "\\\\");
  boost::replace_all(command, "\n", "\\n");
  return fmt::format("eval \"$({})\"", shell_line({"printf", "%b", command}));
}

}  // namespace

std::optional<std::string> results_folder_of(const Config& config) {
  const bool emitting = config.get<bool>("emit-jobs");
  if (!emitting && !config.given("block")) return config.find<std::string>("out");
  if (emitting && config.given("block")) throw UsageError("--emit-jobs contradicts --block");
  for (const auto& [name, choices] : config.choices().options) {
    const bool needs_a_verdict = find_option(name)->role == Role::Output || name == "fail-on-worse";
    if (needs_a_verdict && choices.back().source == Source::CommandLine) {
      throw UsageError(fmt::format("--{} has no effect with --{}; give it to `evaclab report`",
                                   name, emitting ? "emit-jobs" : "block"));
    }
  }
  return config.find<std::string>("out").value_or(kDefaultJobsFolder);
}

ExitStatus emit_jobs(const std::vector<Arm>& arms, std::size_t blocks) {
  const std::string common = shell_line(words_of_every_job(arms));
  std::string text;
  for (std::size_t block = 1; block <= blocks; ++block) {
    text += on_one_line(fmt::format("{} --block {}", common, block)) + "\n";
  }
  write_whole_file("-", text);
  return ExitStatus::Passed;
}

}  // namespace evaclab
