#include "harness/experiments/search/searcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "harness/config/pasted/pasted.hpp"
#include "harness/experiments/plan/warmup.hpp"
#include "harness/experiments/store/difference.hpp"
#include "harness/experiments/store/runner.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/progress.hpp"

namespace evaclab {
namespace {

Search search_plan(const Heading& heading, const std::vector<Arm>& arms) {
  const Config& config = arms.front().config;
  if (!config->find) throw UsageError("search needs --find rate or --find heap");
  const std::string idle = config.idleness(*option_named(name_of(*config->find)));
  if (!idle.empty())
    throw UsageError(fmt::format("--find {} has no effect {}", name_of(*config->find), idle));
  Search plan{{{heading, {config->seed}}, *config->find, config->limits}};
  describe_arms(arms, plan);
  if (std::ranges::count(plan.varied, name_of(plan.find), option_behind) > 0) {
    throw UsageError(fmt::format("--vary {0} contradicts --find {0}", name_of(plan.find)));
  }
  return plan;
}

/// Running out of memory is how a heap is found too small; a crash is no answer to anything.
Outcome outcome_of(const Search& search) {
  if (interruption()) return Outcome::Interrupted;
  for (const RunResult& trial : search.trials) {
    if (is_broken(trial.outcome)) return trial.outcome;
  }
  return std::ranges::all_of(search.answers,
                             [](const Answer& answer) { return answer.found.has_value(); })
             ? Outcome::Ok
             : Outcome::Limit;
}

}  // namespace

Searcher::Searcher(const Invocation& invocation)
    : scenario_(invocation.scenario()),
      arms_(arms_of(scenario_.choices)),
      plan_(search_plan(heading_of(invocation, scenario_, config()), arms_)),
      folder_(config()->out) {}

std::optional<Search> Searcher::run() {
  if (!settle_plan(plan_, arms_, folder_)) return std::nullopt;
  std::vector<ArmSearch> searches;
  searches.reserve(arms_.size());
  for (const Arm& arm : arms_) searches.emplace_back(arm.config);
  interrupt_on_error([&] { make_trials(searches); });

  Search search = plan_;
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
    search.answers.push_back(searches[arm].answer());
    for (RunResult& trial : searches[arm].trials())
      search.trials.emplace_back(std::move(trial)).name = arms_[arm].label;
  }
  // With `--out`, the trials are safe, and an earlier answer is better than part of one.
  if (interruption() == ExitStatus::BadUsage && (search.trials.empty() || config()->out))
    return std::nullopt;
  search.outcome = outcome_of(search);
  put_into_words(search);
  return search;
}

/// The arms take turns, so that a machine that slows down favours none of them.
void Searcher::make_trials(std::vector<ArmSearch>& searches) const {
  const Progress progress;
  std::string status;
  Runner runner([&] { Progress::show(status); });
  std::deque<std::size_t> ready(searches.size());
  std::iota(ready.begin(), ready.end(), 0);
  std::size_t started = 0;
  while (!interruption() && (!ready.empty() || runner.finish_one())) {
    const std::size_t arm = ready.front();
    ready.pop_front();
    const std::optional<EdgeSearch::Trial> trial = searches[arm].next();
    if (!trial) continue;
    const auto record = [&, arm, trial](std::optional<RunResult> result) {
      searches[arm].record(*trial, std::move(result));
      ready.push_back(arm);
    };
    const std::optional<Config> run = searches[arm].config_of(*trial);
    if (!run) {
      record(std::nullopt);
      continue;
    }
    const std::uint64_t seed = (*run)->seed;
    const std::string file = folder_.file(
        fmt::format("arm-{}-{}-{}-seed-{}.json", arm + 1, name_of(plan_.find), trial->value, seed));
    if (std::optional<RunResult> kept = kept_result(file, expected_of_run(*run), seed)) {
      record(std::move(kept));
      continue;
    }
    runner.start(*run, file, record);
    status = fmt::format("trial {}: {} at {}", ++started, arms_[arm].label,
                         sought_text(plan_.find, trial->value));
  }
}

}  // namespace evaclab
