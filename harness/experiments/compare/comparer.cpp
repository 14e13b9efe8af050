#include "harness/experiments/compare/comparer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "harness/experiments/compare/jobs.hpp"
#include "harness/experiments/compare/judgement.hpp"
#include "harness/experiments/compare/parts.hpp"
#include "harness/experiments/plan/warmup.hpp"
#include "harness/experiments/store/runner.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/progress.hpp"
#include "heap/base/random.hpp"

namespace evaclab {
namespace {

constexpr unsigned kDefaultRuns = 10;
constexpr std::uint64_t kMostRunsInAll = 10'000;

unsigned runs_asked_of(const Config& config) { return config->runs.value_or(kDefaultRuns); }

std::vector<Metric> metrics_to_ask(const Plan& plan, const Config& config) {
  using namespace metric;
  if (config->metric) return {*config->metric};
  if (std::ranges::any_of(plan.varied, bears_on_evacuation))
    return {kEvacuationFailures, kDegeneratedCycles, kGcCpu};
  if (!config.idleness(*OptionRef(&Settings::rate)).empty()) {
    return {config->duration ? kGcCpu : kRunSeconds};
  }
  if (config->rate == 0) return {kThroughput};
  if (config->scale > 1 || std::ranges::count(plan.varied, OptionRef(&Settings::scale)->name) > 0)
    return {kGcCpu};
  return {kLatencyP99, kLatencyP50, kLatencyMax};
}

Comparison comparison_plan(const Heading& heading, const std::vector<Arm>& arms) {
  if (arms.size() < 2)
    throw UsageError("compare needs --vary NAME=A,B, or a scenario that has `vary`");
  const Config& config = arms.front().config;
  const unsigned runs = runs_asked_of(config);
  if (runs * arms.size() > kMostRunsInAll) {
    throw UsageError(fmt::format("{} arms of {} runs are more than {} runs in all", arms.size(),
                                 runs, kMostRunsInAll));
  }
  if (config->block > runs)
    throw UsageError(fmt::format("--block must be from 1 to {}, the number of runs", runs));

  Comparison plan{{{heading}}};
  for (unsigned run = 0; run < runs; ++run) plan.seeds.push_back(config->seed + run);
  describe_arms(arms, plan);
  const std::vector<Metric> metrics = metrics_to_ask(plan, config);
  plan.metric = metrics.front();
  if (metrics.size() > 1) plan.metric_candidates = metrics;
  plan.margin = config->margin / 100;
  return plan;
}

/// Seed by seed, with the arms shuffled, so that a machine that slows down favours no arm.
std::vector<std::pair<std::size_t, std::uint64_t>> runs_to_make(const Comparison& so_far) {
  std::vector<std::pair<std::size_t, std::uint64_t>> planned;
  for (const std::uint64_t seed : so_far.seeds) {
    std::vector<std::size_t> order(so_far.arms.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(seed);
    for (std::size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random.below(i + 1)]);
    for (const std::size_t arm : order) {
      if (!so_far.runs[arm].contains(seed)) planned.emplace_back(arm, seed);
    }
  }
  return planned;
}

}  // namespace

Comparer::Comparer(const Invocation& invocation)
    : scenario_(invocation.scenario()),
      arms_(arms_of(scenario_.choices)),
      plan_(comparison_plan(heading_of(invocation, scenario_, config()), arms_)),
      folder_(results_folder_of(config())) {}

bool Comparer::settle() {
  if (const auto warning = too_few_runs_warning(plan_); warning && !config()->block) warn(*warning);
  if (!settle_plan(plan_, arms_, folder_)) return false;
  if (plan_.seeds.size() <= runs_asked_of(config()) || config()->block) return true;
  throw UsageError(fmt::format("{} has {} runs of each arm: --runs can add runs, but drop none",
                               folder_.path().string(), plan_.seeds.size()));
}

std::string Comparer::jobs() const {
  const Choices& common = scenario_.choices;
  return job_lines(plan_.warmup ? common.with(&Settings::warmup, *plan_.warmup) : common, arms_,
                   runs_asked_of(config()));
}

std::optional<Comparison> Comparer::run() {
  Comparison comparison = plan_;
  if (config()->block) comparison.seeds = {plan_.seeds[*config()->block - 1]};
  // The folder is the only record, so a resumed, a merged and a straight experiment cannot differ.
  gather(comparison, folder_.path());
  interrupt_on_error([&] { make_runs(comparison); });
  gather(comparison, folder_.path());
  if (interruption() == ExitStatus::BadUsage &&
      std::ranges::all_of(comparison.runs, std::ranges::empty))
    return std::nullopt;
  judge(comparison, config()->fail_on_worse);
  return comparison;
}

void Comparer::make_runs(const Comparison& so_far) const {
  const auto planned = runs_to_make(so_far);
  const Progress progress;
  std::size_t done = 0;
  std::optional<Duration> expected_end;
  Runner runner([&] {
    Progress::show(
        fmt::format("{} of {} runs done{}", done, planned.size(),
                    expected_end ? ", " + time_left(*expected_end - progress.elapsed()) : ""));
  });
  for (const auto& [arm, seed] : planned) {
    runner.start(
        arms_[arm].config.with(&Settings::seed, seed), folder_.file(run_file_name(arm, seed)),
        [&](const RunResult&) { expected_end = progress.elapsed() / ++done * planned.size(); });
  }
  runner.finish_all();
}

}  // namespace evaclab
