#include "harness/engines/advice/sizing_hint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/errors.hpp"
#include "mutators/sizing.hpp"

namespace evaclab {
namespace {

bool live_sets_a_size(const Config& config, double live) {
  const Parameters& used = config->parameters;
  Choices choices = config.choices();
  choices.parameters["live"].text = spell(live > 0 ? live / 2 : kDefaultLivePercent);
  try {
    const Config other(choices);
    return std::ranges::any_of(other->parameters.entries, [&](const auto& entry) {
      return entry.first != "live" && entry.second.value != used.entries.at(entry.first).value;
    });
  } catch (const UsageError&) {
    return false;
  }
}

}  // namespace

std::string sizing_hint(const Config& config) {
  const auto& entries = config->parameters.entries;
  const auto entry = entries.find("live");
  const double* const live =
      entry == entries.end() ? nullptr : std::get_if<double>(&entry->second.value);
  if (live == nullptr || !live_sets_a_size(config, *live)) return "";
  const std::string& name = config.workload().name;
  if (*live > 0) {
    if (config->mode == Mode::None) return "";
    return fmt::format("{} keeps {}% of a heap of any size live; --param live=PERCENT sets that",
                       name, spell(*live));
  }
  if (!config->plugins.empty() || config->heap >= 1_GiB) return "";
  return fmt::format(
      "the default size of {} is for a heap of 1 GiB; with --param live={} it follows the heap",
      name, kDefaultLivePercent);
}

}  // namespace evaclab
