#include "harness/config/overwriting.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/host.hpp"

namespace evaclab {

void protect_input(const std::string& path, const std::string& what, const Choices& choices) {
  for (const Choice& output : choices.outputs()) {
    if (std::error_code absent;
        output.text != "-" && std::filesystem::equivalent(path, output.text, absent)) {
      throw UsageError(fmt::format("{} would overwrite {} '{}'", output.origin, what, path));
    }
  }
}

void protect_inputs_of_run(const Choices& choices, const Settings& settings,
                           const WorkloadType& workload) {
  std::filesystem::path program = program_path();
  protect_input(program, "the program", choices);
  protect_input(program.replace_filename("evaclab-sim"), "the simulator", choices);
  for (std::filesystem::path plugin : settings.plugins) {
    protect_input(plugin, "the plugin", choices);
    protect_input(plugin.replace_extension(".sim.so"), "the plugin", choices);
  }
  for (const std::string& word : settings.java_arguments) {
    protect_input(word.substr(word.starts_with('@') ? 1 : 0), "the Java program's file", choices);
  }
  for (const Parameter& parameter : workload.parameters) {
    const auto* text =
        std::get_if<std::string>(&settings.parameters.entries.at(parameter.name).value);
    if (text != nullptr && parameter.choices.empty()) {
      protect_input(*text, "the " + parameter.name, choices);
    }
  }
}

void protect_kept_results(const Choices& choices) {
  const std::filesystem::path out =
      choices.has(&Settings::out) ? real_path(choices.last(&Settings::out).text) : "";
  for (const Choice& output : choices.outputs()) {
    const std::filesystem::path path = real_path(output.text);
    const std::string name = path.filename();
    const bool kept = name == "experiment.json" ||
                      (name == "search.json" && !choices.has(&Settings::find)) ||
                      (name.starts_with("arm-") && name.ends_with(".json"));
    std::error_code absent;
    const bool in_experiment =
        path.parent_path() == out ||
        std::filesystem::exists(path.parent_path() / "experiment.json", absent);
    if (path == out || (kept && in_experiment)) {
      throw UsageError(fmt::format("{} would overwrite '{}', which an experiment keeps",
                                   output.origin, output.text));
    }
  }
}

void protect_foreign_gc_log(const Choices& choices) {
  if (!choices.has(&Settings::gc_log)) return;
  const Choice& log = choices.last(&Settings::gc_log);
  std::error_code absent;
  if (log.text == "-" || is_stream(log.text) || !std::filesystem::is_regular_file(log.text, absent))
    return;
  std::string start(256, '\0');
  start.resize(static_cast<std::size_t>(
      std::ifstream(log.text).read(start.data(), std::ssize(start)).gcount()));
  // Ours gives the command on its second line.
  const std::string ours =
      "Using Shenandoah\n[0.000s][info][gc,ergo] " + program_name().substr(0, 7);
  if (start.empty() || start.starts_with(kKeptLogHeading) || start.find(ours) != std::string::npos)
    return;
  throw UsageError(fmt::format(
      "{} would overwrite '{}', which evaclab did not write. This option writes a log and reads "
      "none; choose another name",
      log.origin, log.text));
}

}  // namespace evaclab
