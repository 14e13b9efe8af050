#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "harness/children/progress.hpp"
#include "harness/children/result_folder.hpp"
#include "harness/children/runner.hpp"
#include "harness/commands/commands.hpp"
#include "harness/documents/publish.hpp"
#include "harness/documents/saved.hpp"
#include "harness/experiments/arms.hpp"
#include "harness/experiments/experiment.hpp"
#include "harness/experiments/jobs.hpp"
#include "harness/experiments/warmup.hpp"
#include "harness/experiments/wording.hpp"
#include "harness/run/interruption.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"
#include "heap/base/random.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kDefaultRuns = 10;
constexpr std::uint64_t kMostRunsInAll = 10'000;

void describe_question(const Arm& baseline, Json& plan) {
  std::vector<std::string> metrics = {"latency.p99", "latency.p50", "latency.max"};
  if (const auto name = baseline.config.find<std::string>("metric")) {
    metrics = {metric_named(*name).name};
  } else if (std::ranges::any_of(baseline.values,
                                 [](auto& value) { return bears_on_evacuation(value.first); })) {
    metrics = {"failures.evacuation", "cycles.degenerated", "gc.cpu"};
  } else if (baseline.config.get<double>("rate") == 0) {
    metrics = {"ops.per-second"};
  }
  plan["metric"] = metrics.front();
  if (metrics.size() > 1) plan["metric-candidates"] = metrics;
  plan["margin"] = baseline.config.get<double>("margin") / 100;
}

Json comparison_plan(Json plan, const std::vector<Arm>& arms) {
  if (arms.size() < 2) {
    throw UsageError("compare needs --vary NAME=A,B, or a scenario that has `vary`");
  }
  const Config& config = arms.front().config;
  const std::uint64_t runs = config.find<std::uint64_t>("runs").value_or(kDefaultRuns);
  if (runs * arms.size() > kMostRunsInAll) {
    throw UsageError(fmt::format("{} arms of {} runs are more than {} runs in all", arms.size(),
                                 runs, kMostRunsInAll));
  }
  if (config.find<std::uint64_t>("block") > runs) {
    throw UsageError(fmt::format("--block must be from 1 to {}, the number of runs", runs));
  }
  describe_question(arms.front(), plan);
  for (std::uint64_t run = 0; run < runs; ++run) plan["seeds"].push_back(seed_of_run(config, run));
  describe_arms(arms, plan);
  return plan;
}

struct PlannedRun {
  std::size_t arm = 0;
  std::uint64_t seed = 0;
};

/// Seed by seed, with the arms shuffled, so that a machine that slows down favours no arm.
std::vector<PlannedRun> runs_to_make(const Experiment& experiment) {
  std::vector<PlannedRun> planned;
  for (const std::uint64_t seed : experiment.seeds()) {
    std::vector<std::size_t> order(experiment.runs.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(seed);
    for (std::size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random.below(i + 1)]);
    for (const std::size_t arm : order) {
      if (!experiment.runs[arm].contains(seed)) planned.push_back({arm, seed});
    }
  }
  return planned;
}

void make_runs(const std::vector<PlannedRun>& planned, const std::vector<Arm>& arms,
               const ResultFolder& folder) {
  const Progress progress;
  std::size_t done = 0;
  std::optional<Duration> expected_end;
  Runner runner([&] {
    Progress::show(
        fmt::format("{} of {} runs done{}", done, planned.size(),
                    expected_end ? ", " + time_left(*expected_end - progress.elapsed()) : ""));
  });
  for (const auto& [arm, seed] : planned) {
    const Config config(arms[arm].config.choices().with("seed", std::to_string(seed)),
                        &arms.front().config);
    runner.start(config, folder.file(Experiment::file_name(arm, seed)),
                 [&](const Json&) { expected_end = progress.elapsed() / ++done * planned.size(); });
  }
  runner.finish_all();
}

ExitStatus finish_block(const Experiment& experiment, std::uint64_t seed) {
  Outcome worst = Outcome::Ok;
  std::string text;
  for (std::size_t arm = 0; arm < experiment.runs.size(); ++arm) {
    const auto run = experiment.runs[arm].find(seed);
    const Outcome outcome =
        run == experiment.runs[arm].end() ? Outcome::Interrupted : saved_outcome(run->second);
    text += fmt::format("{}, seed {}: {}\n", experiment.label(arm), seed, name_of(outcome));
    worst = worse_of(worst, outcome);
  }
  const bool written = try_output([&] { write_whole_file("-", text); });
  return status_after_output(interruption().value_or(exit_status(worst)), written);
}

}  // namespace

ExitStatus compare_command(const Invocation& invocation) {
  const Scenario scenario = invocation.scenario();
  std::vector<Arm> arms = arms_of(scenario.choices);
  const Config config = arms.front().config;
  Json plan = comparison_plan(new_document(invocation, scenario, config), arms);
  const std::size_t runs = plan["seeds"].size();
  const std::optional<std::uint64_t> block = config.find<std::uint64_t>("block");
  catch_interruptions();
  const ResultFolder folder(results_folder_of(config));
  if (const auto warning = too_few_runs_warning(plan); warning && !block) warn(*warning);
  if (!settle_plan(plan, arms, folder)) return interruption().value();
  if (plan["seeds"].size() > runs && !block) {
    throw UsageError(fmt::format("{} has {} runs of each arm: --runs can add runs, but drop none",
                                 *results_folder_of(config), plan["seeds"].size()));
  }
  if (config.get<bool>("emit-jobs")) return emit_jobs(arms, runs);

  Experiment experiment(plan);
  if (block) experiment.plan["seeds"] = Json::array({plan["seeds"][*block - 1]});
  // The folder is the only record, so a resumed, a merged and a straight experiment cannot differ.
  experiment.gather(folder.file(""));
  interrupt_on_error([&] { make_runs(runs_to_make(experiment), arms, folder); });
  experiment.gather(folder.file(""));
  const bool has_nothing = std::ranges::all_of(experiment.runs, std::ranges::empty);
  if (has_nothing && interruption() == ExitStatus::BadUsage) return ExitStatus::BadUsage;
  if (block) return finish_block(experiment, experiment.seeds().front());

  Json document = comparison_document(experiment);
  if (config.get<bool>("fail-on-worse")) apply_regression_gate(document);
  const bool written = publish({document}, comparison_text(document), config);
  return status_after_output(status_of(document), written);
}

}  // namespace evaclab
