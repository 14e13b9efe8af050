#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "harness/options/config.hpp"
#include "harness/options/host.hpp"
#include "harness/options/overwriting.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"

namespace evaclab {
namespace {

/// Whether a scenario contradicts itself, rather than being overridden or varied.
bool idle_in_scenario_alone(const Option& option, Choices choices) {
  if (choices.has("vary")) return false;
  const auto typed = [](const Choice& choice) { return choice.source != Source::Scenario; };
  std::erase_if(choices.options, [&](const auto& entry) { return typed(entry.second.back()); });
  std::erase_if(choices.parameters, [&](const auto& entry) { return typed(entry.second); });
  try {
    return !Config(choices).idleness(option).empty();
  } catch (const UsageError&) {
    return false;
  }
}

/// Whether the file's folder does not exist yet, but `--out` is about to make it.
bool awaits_its_folder(const std::string& file, const Config& config) {
  const std::optional<std::string> out = config.find<std::string>("out");
  const std::filesystem::path folder = real_path(file).parent_path();
  std::error_code ignored;
  return out && !std::filesystem::exists(folder, ignored) &&
         (real_path(*out) / "").string().starts_with((folder / "").string());
}

}  // namespace

void refuse_idle_options(std::span<const Config> arms) {
  for (const Option& option : all_options()) {
    const auto chosen =
        std::ranges::find_if(arms, [&](const Config& arm) { return arm.given(option.name); });
    const auto has_effect = [&](const Config& arm) { return arm.idleness(option).empty(); };
    if (chosen == arms.end() || std::ranges::any_of(arms, has_effect)) continue;

    const Choice& choice = chosen->choices().options.at(option.name).back();
    if (choice.source == Source::Implied) continue;
    const std::string complaint =
        fmt::format("{} has no effect {}", choice.origin, chosen->idleness(option));
    // A pasted command line should run as it is.
    const bool pasted = choice.origin.starts_with("-X") || choice.origin.starts_with("-d");
    const bool refused = choice.source == Source::CommandLine
                             ? !pasted
                             : idle_in_scenario_alone(option, chosen->choices());
    if (refused) throw UsageError(complaint);
    warn(complaint);
  }
}

void check_outputs(const Config& config) {
  if (config.given("out")) protect_kept_results(config.choices());
  std::map<std::filesystem::path, std::string> writers;
  for (const Option& option : all_options()) {
    if (option.role != Role::Output || !config.given(option.name)) continue;
    const Choice& choice = config.choices().options.at(option.name).back();
    if (!awaits_its_folder(choice.text, config)) {
      blaming(choice.origin, [&] { check_writable(choice.text); });
    }
    std::error_code ignored;
    if (std::filesystem::is_other(choice.text, ignored)) continue;
    const auto [earlier, is_first] = writers.try_emplace(real_path(choice.text), choice.origin);
    if (!is_first) {
      throw UsageError(fmt::format("{} and {} would both write '{}'", earlier->second,
                                   choice.origin, choice.text));
    }
  }
  protect_foreign_gc_log(config.choices());
}

bool writes_to_stdout(const Config& config) {
  return std::ranges::any_of(all_options(), [&](const Option& option) {
    return option.role == Role::Output && config.find<std::string>(option.name) == "-";
  });
}

void check_memory(const Config& config) {
  const auto heap = config.get<Bytes>("heap");
  // Mark bitmaps and remembered sets.
  const Bytes needed = heap + heap / 10;
  if (needed > host_memory()) {
    throw UsageError(
        fmt::format("a heap of {} needs {} with its side tables, but this machine or cgroup has {}",
                    format_bytes(heap), format_bytes(needed), format_bytes(host_memory())));
  }
}

}  // namespace evaclab
