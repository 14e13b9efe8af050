#include "harness/engines/advice/advice.hpp"

#include <algorithm>

#include "harness/engines/advice/remedies.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

Diagnosis diagnosis_of(FailureCause cause, const Config& config, const Measurements& run) {
  const FailureTally& tally = run.measured.failures();
  const double seconds = to_seconds(run.window_length());
  return {.heap = config->heap_settings(),
          .policy = config->policy,
          .cores = config.cores(),
          .scale = config->scale,
          .requests_per_second = seconds > 0 ? static_cast<double>(run.requests_due) / seconds : 0,
          .live = std::max(tally.most_live, run.live.value_or(Bytes())),
          .old_used = tally.most_old,
          .failures = tally.by_cause[cause]};
}

void add_remedy(Cause& cause, const Remedy& remedy, const Config& config) {
  Choices choices = config.choices();
  std::vector<std::string>& arguments = cause.arguments.emplace();
  for (const auto& [option, value] : remedy.changes) {
    option->append_to(arguments, spell(value));
    choices = choices.with(option, value);
  }
  cause.option = arguments.at(0);
  cause.advice = remedy.finding + ": try " + joined(arguments, " ");
  try {
    // With this run as the baseline, a workload that follows the heap keeps its size.
    cause.command = Config(choices, &config).command();
  } catch (const UsageError& refusal) {
    warn(std::string("the advice has no command: ") + refusal.what());
  }
}

}  // namespace

std::vector<Cause> explain_failures(const Config& config, const Measurements& run) {
  std::vector<Cause> causes;
  for (const FailureCause cause : all_of<FailureCause>()) {
    if (run.measured.causes()[cause] == 0) continue;
    causes.push_back({kind_of_cause(cause), run.measured.causes()[cause]});
    add_remedy(causes.back(), remedy_for(cause, diagnosis_of(cause, config, run)), config);
  }
  std::ranges::stable_sort(causes, std::greater(), &Cause::cycles);
  return causes;
}

std::vector<Pathology> find_pathologies(const Config& config, const Measurements& run) {
  const FutileMixedCycles& futile = run.measured.futile_cycles();
  if (futile.runs.cycles == 0) return {};
  return {{FutileMixedCycles::kName, futile.evidence(),
           std::string(FutileMixedCycles::kRemedy) + ": try --policy-param mixed-backlog=" +
               std::to_string(config->region_size.floor(config->heap).count())}};
}

}  // namespace evaclab
