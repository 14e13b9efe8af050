#include "harness/engines/heap_run.hpp"

#include <sys/prctl.h>

#include "harness/config/costs.hpp"
#include "harness/config/scaling.hpp"
#include "harness/engines/advice/advice.hpp"
#include "harness/engines/advice/sizing_hint.hpp"
#include "harness/engines/driver/driver.hpp"
#include "harness/engines/guard/shortage.hpp"
#include "harness/engines/guard/watchdog.hpp"
#include "harness/engines/measure/event_hash.hpp"
#include "harness/engines/measure/measurements.hpp"
#include "harness/engines/measure/recorder.hpp"
#include "harness/engines/measure/settling.hpp"
#include "harness/engines/scale/scaled_policies.hpp"
#include "harness/engines/timeline/timeline_recorder.hpp"
#include "harness/support/digest.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"
#include "harness/support/interruption.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

Policies policies_for(const Config& config) {
  try {
    return make_policies(config->policy, config->heap_settings(), config.extensions().policies);
  } catch (const BadParameters& error) {
    throw UsageError(error.what());
  } catch (const PolicyFault& fault) {
    throw UsageError(fault.what());
  }
}

RunPlan plan_of(const Config& config) {
  const Miniature small = miniature_of(config);
  return {
      .machine = {.cores = config->cores,
                  .seed = config->seed,
                  .explore = config->explore,
                  .costs = cost_table(config->costs),
                  .scale = config->scale},
      .heap = small.heap,
      .policies = [&config,
                   heap = small.heap] { return scaled(policies_for(config), heap, config->scale); },
      .workload = config.workload(),
      .parameters = small.parameters,
      .context = {.heap = small.heap.size,
                  .region_size = small.heap.region_size,
                  .threads = config->threads,
                  .seed = config->seed,
                  .rate = config.scheduled_rate() / small.thinning,
                  .layout = config->object_layout()},
      .load = {.open_loop = config->rate > 0,
               .warmup = config->warmup,
               .duration = config->duration,
               .ops = config->ops ? std::optional(*config->ops / small.thinning) : std::nullopt,
               .thinning = small.thinning}};
}

void drop_what_scaling_changes(RunResult& result) {
  for (Metrics* metrics : {&result.metrics, &result.before_window})
    std::erase_if(metrics->values, [](const auto& entry) { return entry.first->full_size_only; });
  result.operations = {};
}

class HeapRun {
 public:
  HeapRun(const Config& config, Audience& audience)
      : config_(config),
        audience_(audience),
        plan_(plan_of(config)),
        result_(blank_result(config)),
        settling_(config->mode == Mode::Generational && !config->policy.never_tenures()),
        outputs_(audience.listeners()),
        recorder_(listeners(), config.workload().operations.size(), !config->simulate,
                  [this](std::string_view what) {
                    exit_if_host_fell_short();
                    watchdog_->abandon(Outcome::Corrupt, std::string(what));
                  },
                  {config->scale, plan_.load.thinning}) {}

  ExitStatus run() {
    require_spare_descriptors();
    watchdog_.emplace(config_->watchdog,
                      [this](const Conclusion& conclusion) { return conclude(conclusion); });
    const Conclusion conclusion = drive(plan_, recorder_, settling_, *watchdog_);
    watchdog_.reset();
    return conclude(conclusion);
  }

 private:
  std::vector<RunListener*> listeners() {
    std::vector<RunListener*> all = {&measurements_, &events_};
    if (!config_->warmup) all.push_back(&settling_);
    // A saved result keeps the timeline, so that `report` can draw the same page later.
    if (config_->json || config_->html) all.push_back(&timeline_.emplace(config_->mode));
    for (const auto& output : outputs_) all.push_back(output.get());
    return all;
  }

  ExitStatus conclude(const Conclusion& conclusion) {
    recorder_.finish();
    measurements_.describe(result_, recorder_.requests().totals(), config_.workload().operations);
    if (!config_->simulate) result_.metrics.set(metric::kPeakRss, peak_resident_memory());
    if (config_->scale > 1) drop_what_scaling_changes(result_);
    result_.settling = settling_.end();
    result_.causes = explain_failures(config_, measurements_);
    result_.pathologies = find_pathologies(config_, measurements_);
    if (timeline_) result_.timeline = timeline_->timeline();
    describe(conclusion);
    judge_limits(result_, config_->limits);
    recorder_.publish(result_);
    return audience_.conclude(result_, !recorder_.lost_output());
  }

  void describe(const Conclusion& conclusion) {
    result_.outcome = conclusion.outcome;
    if (!conclusion.message.empty()) {
      const std::string hint =
          conclusion.outcome == Outcome::OutOfMemory ? sizing_hint(config_) : "";
      result_.message = trimmed(conclusion.message + "\n" + hint);
    }
    // Threads count what they missed as they wind down, which these runs never do.
    if (is_broken(conclusion.outcome)) result_.metrics.values.erase(metric::kOpsMissed);
    if (conclusion.checksum) result_.checksum = hexadecimal(*conclusion.checksum);
    for (const Figure& figure : conclusion.figures)
      result_.workload_figures.add(figure.name, figure.value);
    if (!config_->simulate) return;
    result_.event_hash = hexadecimal(events_.digest(conclusion.schedule_digest));
    result_.machine->cost_table = digest_of(plan_.machine.costs);
    result_.simulated_work = measurements_.work_in_window();
  }

  const Config& config_;
  Audience& audience_;
  RunPlan plan_;
  /// Begun beforehand, since a plugin may be rebuilt during the run.
  RunResult result_;
  Measurements measurements_;
  EventHash events_;
  Settling settling_;
  std::optional<TimelineRecorder> timeline_;
  RunListeners outputs_;
  Recorder recorder_;
  std::optional<Watchdog> watchdog_;
};

}  // namespace

ExitStatus run_on_heap(const Config& config, Audience& audience) {
  // Threads inherit this. The default of 50 us would be most of a short request's latency.
  prctl(PR_SET_TIMERSLACK, 1000UL);
  catch_interruptions();
  catch_shortages();
  try {
    return HeapRun(config, audience).run();
  } catch (...) {
    exit_if_host_fell_short();
    throw;
  }
}

}  // namespace evaclab
