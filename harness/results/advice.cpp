#include "harness/results/advice.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/option_groups/groups.hpp"
#include "harness/options/host.hpp"
#include "harness/results/remedies.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

Diagnosis diagnosis_of(FailureCause cause, const Config& config, const Measurements& run) {
  const FailureTally& tally = run.measured.failures();
  const double seconds = to_seconds(run.window_length());
  return {
      .heap = heap_settings(config),
      .policy = policy_settings(config),
      .cores = config.get<bool>("simulate")
                   ? static_cast<unsigned>(config.get<std::uint64_t>("cores"))
                   : host_cores(),
      .requests_per_second = seconds > 0 ? static_cast<double>(run.latency.count()) / seconds : 0,
      .live = std::max(tally.most_live, run.live.value_or(Bytes())),
      .old_used = tally.most_old,
      .failures = tally.by_cause[cause]};
}

void add_remedy(Json& entry, const Remedy& remedy, const Config& config) {
  std::vector<std::string> arguments;
  Choices choices = config.choices();
  for (const auto& [option, value] : remedy.changes) {
    arguments.insert(arguments.end(), {"--" + option, spell(value)});
    choices = choices.with(option, spell(value));
  }
  entry["option"] = arguments.at(0);
  entry["advice"] = remedy.finding + ": try " + joined(arguments, " ");
  entry["arguments"] = arguments;
  try {
    // With this run as the baseline, a workload that follows the heap keeps its size.
    entry["command"] = Config(choices, &config).command();
  } catch (const UsageError& refusal) {
    warn(std::string("the advice has no command: ") + refusal.what());
  }
}

}  // namespace

Json causes_json(const Config& config, const Measurements& run) {
  const Tally& tally = run.measured;
  auto causes = all_of<FailureCause>();
  std::ranges::stable_sort(causes, std::greater(),
                           [&](FailureCause cause) { return tally.causes()[cause]; });
  Json json = Json::array();
  for (const FailureCause cause : causes) {
    if (tally.causes()[cause] == 0) break;
    Json& entry = json.emplace_back();
    entry["cause"] = name_of(cause);
    entry["cycles"] = tally.causes()[cause];
    add_remedy(entry, remedy_for(cause, diagnosis_of(cause, config, run)), config);
  }
  return json;
}

}  // namespace evaclab
