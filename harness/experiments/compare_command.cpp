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
#include "harness/experiments/wording.hpp"
#include "harness/metrics/histogram.hpp"
#include "harness/run/interruption.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"
#include "heap/base/random.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kDefaultRuns = 10;
constexpr std::uint64_t kMostRunsInAll = 10'000;

std::string primary_metric(const Arm& baseline) {
  if (const auto name = baseline.config.find<std::string>("metric"))
    return metric_named(*name).name;
  if (std::ranges::any_of(baseline.values, [](auto& v) { return bears_on_evacuation(v.first); })) {
    return "failures.evacuation";
  }
  const Config& config = baseline.config;
  const auto rate = config.get<double>("rate");
  if (rate == 0) return "ops.per-second";
  const std::optional<Duration> duration = config.find<Duration>("duration");
  const double requests = duration ? rate * to_seconds(*duration)
                                   : static_cast<double>(config.get<std::uint64_t>("ops"));
  if (percentile_is_meaningful(99, requests)) return "latency.p99";
  return percentile_is_meaningful(50, requests) ? "latency.p50" : "latency.max";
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
  plan["metric"] = primary_metric(arms.front());
  plan["margin"] = config.get<double>("margin") / 100;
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
  write_whole_file("-", text);
  return interruption().value_or(exit_status(worst));
}

}  // namespace

ExitStatus compare_command(const Invocation& invocation) {
  const Scenario scenario = invocation.scenario();
  const std::vector<Arm> arms = arms_of(scenario.choices);
  const Config& config = arms.front().config;
  Json plan = comparison_plan(new_document(invocation, scenario), arms);
  const ResultFolder folder(results_folder_of(config), plan);
  const std::optional<std::uint64_t> block = config.find<std::uint64_t>("block");
  if (const auto warning = too_few_runs_warning(plan); warning && !block) warn(*warning);
  if (config.get<bool>("emit-jobs")) return emit_jobs(arms, plan["seeds"].size());

  Experiment experiment(plan);
  if (block) experiment.plan["seeds"] = Json::array({plan["seeds"][*block - 1]});
  catch_interruptions();
  // The folder is the only record, so a resumed, a merged and a straight experiment cannot differ.
  experiment.gather(folder.file(""));
  make_runs(runs_to_make(experiment), arms, folder);
  experiment.gather(folder.file(""));
  if (block) return finish_block(experiment, experiment.seeds().front());

  Json document = comparison_document(experiment);
  if (config.get<bool>("fail-on-worse")) apply_regression_gate(document);
  publish({document}, comparison_text(document), config);
  return status_of(document);
}

}  // namespace evaclab
