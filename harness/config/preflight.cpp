#include "harness/config/preflight.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <filesystem>

#include "harness/config/flag_notes.hpp"
#include "harness/config/overwriting.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/host.hpp"

namespace evaclab {
namespace {

/// Why something has no effect in a configuration; empty if it has.
using WhyIdle = std::function<std::string(const Config&)>;

/// Whether a scenario contradicts itself, rather than being overridden or varied.
bool idle_in_scenario_alone(const WhyIdle& why_idle, Choices choices) {
  if (choices.has(&Settings::vary)) return false;
  const auto typed = [](const Choice& choice) { return choice.source != Source::Scenario; };
  std::erase_if(choices.options, [&](const auto& entry) { return typed(entry.second.back()); });
  for (ParameterChoices* parameters : {&choices.parameters, &choices.policy_parameters}) {
    std::erase_if(*parameters, [&](const auto& entry) { return typed(entry.second); });
  }
  try {
    return !why_idle(Config(choices)).empty();
  } catch (const UsageError&) {
    return false;
  }
}

void refuse_if_idle(std::span<const Config> arms, const Config& chooser, const Choice& choice,
                    const WhyIdle& why_idle) {
  const auto has_effect = [&](const Config& arm) {
    // One flag may choose several options.
    return why_idle(arm).empty() ||
           std::ranges::any_of(arm.choices().options, [&](const auto& entry) {
             return entry.second.back().origin == choice.origin &&
                    arm.idleness(*entry.first).empty();
           });
  };
  if (choice.source == Source::Implied || std::ranges::any_of(arms, has_effect)) return;
  const std::string complaint =
      fmt::format("{} has no effect {}", choice.origin, why_idle(chooser));
  // A pasted command line should run as it is.
  const bool pasted = choice.origin.starts_with("-X") || choice.origin.starts_with("-d");
  if (!pasted &&
      (choice.source == Source::CommandLine || idle_in_scenario_alone(why_idle, chooser.asked())))
    throw UsageError(complaint);
  warn(complaint);
}

/// Whether the file's folder does not exist yet, but `--out` is about to make it.
bool awaits_its_folder(const std::string& file, const Config& config) {
  const std::filesystem::path folder = real_path(file).parent_path();
  std::error_code ignored;
  return config->out && !std::filesystem::exists(folder, ignored) &&
         (real_path(*config->out) / "").string().starts_with((folder / "").string());
}

}  // namespace

void refuse_idle_options(std::span<const Config> arms) {
  account_for_flags(arms);
  for (const Option& option : all_options()) {
    const auto chooser =
        std::ranges::find_if(arms, [&](const Config& arm) { return arm.given(option); });
    if (chooser == arms.end()) continue;
    refuse_if_idle(arms, *chooser, chooser->choices().last(option),
                   [&](const Config& arm) { return arm.idleness(option); });
  }
  for (const auto& entry : arms.front().choices().policy_parameters) {
    refuse_if_idle(arms, arms.front(), entry.second, [&](const Config& arm) {
      return arm.idleness_of_policy_parameter(entry.first);
    });
  }
}

void check_outputs(const Config& config) {
  if (config->out) protect_kept_results(config.choices());
  std::map<std::filesystem::path, std::string> writers;
  for (const Choice& output : config.choices().outputs()) {
    if (!awaits_its_folder(output.text, config))
      blaming(output.origin, [&] { check_writable(output.text); });
    if (std::error_code ignored; std::filesystem::is_other(output.text, ignored)) continue;
    const auto [earlier, is_first] = writers.try_emplace(real_path(output.text), output.origin);
    if (!is_first)
      throw UsageError(fmt::format("{} and {} would both write '{}'", earlier->second,
                                   output.origin, output.text));
  }
  protect_foreign_gc_log(config.choices());
}

void check_memory(const Config& config) {
  // A JVM need not touch all of its heap.
  if (config->runs_own_program()) return;
  const Bytes heap = config->heap / config->scale;
  if (heap > kLargestHeap && !config->java) {
    throw UsageError(fmt::format(
        "--heap {}: our heap has at most {}, so a larger one needs --simulate and a --scale of at "
        "least {}",
        spell(config->heap), spell(kLargestHeap),
        std::bit_ceil((config->heap.count() - 1) / kLargestHeap.count() + 1)));
  }
  // Mark bitmaps and remembered sets.
  const Bytes needed = heap + heap / 10;
  if (needed <= host_memory()) return;
  throw UsageError(
      fmt::format("a heap of {} needs {} with its side tables, but this machine or cgroup has {}",
                  format_bytes(config->heap), format_bytes(needed), format_bytes(host_memory())));
}

void check_before_running(std::span<const Config> arms) {
  refuse_idle_options(arms);
  std::ranges::for_each(arms, check_memory);
  check_outputs(arms.front());
}

bool writes_to_stdout(const Config& config) {
  return std::ranges::count(config.choices().outputs(), "-", &Choice::text) > 0;
}

}  // namespace evaclab
