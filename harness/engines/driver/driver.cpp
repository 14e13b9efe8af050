#include "harness/engines/driver/driver.hpp"

#include <deque>
#include <utility>

#include "harness/engines/driver/control.hpp"
#include "harness/engines/driver/load_loop.hpp"
#include "harness/engines/guard/overtime.hpp"
#include "harness/engines/guard/shortage.hpp"
#include "harness/engines/guard/watchdog.hpp"
#include "harness/engines/measure/huge_pages.hpp"
#include "harness/engines/measure/recorder.hpp"
#include "harness/engines/measure/settling.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interruption.hpp"
#include "heap/api/heap.hpp"
#include "heap/api/parked.hpp"
#include "heap/base/random.hpp"

namespace evaclab {
namespace {

/// For the exception being handled.
std::string workload_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    return std::string("the workload threw an exception: ") + error.what();
  } catch (...) {
    return "the workload threw something that is no std::exception";
  }
}

/// Takes a run through its stages. All work on the heap happens on threads that it starts, so that
/// it is free to take samples while it waits for them.
class Conductor {
 public:
  Conductor(const RunPlan& plan, Recorder& recorder, const Settling& settling, Watchdog& watchdog)
      : plan_(plan),
        recorder_(recorder),
        settling_(settling),
        watchdog_(watchdog),
        heap_(plan.heap, plan.policies(), recorder),
        checksums_(plan.context.threads) {
    // The watchdog's thread cannot look into a simulated machine; see `watch`.
    if (!platform::kSimulated) watchdog_.describe_with([this] { return heap_.describe_threads(); });
  }
  ~Conductor() { watchdog_.describe_with({}); }

  Conclusion conduct() {
    if (const auto share = platform::kSimulated ? std::nullopt : huge_page_share(heap_.memory())) {
      recorder_.note_huge_pages(*share);
    }
    heap_.set_patient(true);
    sample();
    run_alone("set-up", [this](Mutator& mutator) {
      workload_ = plan_.workload.set_up(mutator, plan_.parameters, plan_.context);
      if (!workload_) throw std::logic_error("set_up returned no workload");
      const Parked parked(mutator);
      live_after_set_up_ = heap_.measure_live();
    });
    if (!stopping()) run_load();
    // A window that was only cut short leaves a workload that can be audited.
    if (!stopping() || (conclusion_.outcome == Outcome::Ok && !refusal_)) {
      run_alone("audit", [this](Mutator& mutator) {
        std::uint64_t checksum = workload_->audit(mutator);
        for (const std::uint64_t part : checksums_) checksum = fold(checksum, part);
        conclusion_.checksum = scramble(checksum);
      });
    }
    if (workload_) collect_figures();
    workload_.reset();
    sample();
    if (refusal_) throw UsageError(*refusal_);
    return conclusion_;
  }

 private:
  using Work = std::function<void(Mutator&)>;

  void collect_figures() {
    try {
      conclusion_.figures = workload_->figures();
    } catch (...) {
      // A run that has already gone wrong keeps its own verdict.
      if (conclusion_.outcome != Outcome::Ok) return;
      conclusion_.outcome = Outcome::Crash;
      conclusion_.message = "when asked for its figures, " + workload_exception();
    }
  }

  void run_load() {
    std::deque<platform::Thread> threads;
    for (unsigned number = 0; number < plan_.context.threads && !stopping(); ++number) {
      start(threads, "mutator-" + std::to_string(number),
            [this, number](Mutator& mutator) { serve(mutator, number); });
      watchdog_.note_progress();
    }
    const auto count = static_cast<unsigned>(threads.size());
    try {
      await_arrivals(Milestone::ClientMade, count);
      if (!stopping()) begin_load();
      await_arrivals(Milestone::ThreadDone, count);
    } catch (const std::exception&) {
      // Unwinding waits for the threads.
      control_.enter(Stage::Stopping);
      throw;
    }
    recorder_.close_window(sample());
    loading_ = false;
  }

  void begin_load() {
    loading_ = true;
    heap_.set_patient(false);
    Instant start = sample();
    recorder_.begin_load(start, live_after_set_up_);
    if (plan_.load.warmup != Duration::zero()) {
      warm_up(start);
      if (stopping()) return;
      start = sample();
    }
    recorder_.open_window(start);
    control_.enter(Stage::Measuring, start);
    overtime_.begin_stage(plan_.load.duration);
  }

  void warm_up(Instant start) {
    control_.enter(Stage::WarmingUp, start);
    const std::optional<Duration> length = plan_.load.warmup;
    const Instant end = length ? start + *length : Instant::max();
    overtime_.begin_stage(length);
    while (!stopping() && !overtime_.has_begun() &&
           (length ? platform::now() < end : !settling_.end())) {
      platform::sleep_until(std::min(end, next_sample_));
      watch();
    }
  }

  void serve(Mutator& mutator, unsigned number) {
    std::unique_ptr<Client> client;
    guarded([&] {
      client = workload_->make_client(mutator, number);
      if (!client) throw std::logic_error("make_client returned no client");
    });
    {
      const Parked parked(mutator);
      control_.arrive(Milestone::ClientMade);
    }
    if (!client) return;
    LoadLoop loop({plan_, *workload_, control_, recorder_.requests(), watchdog_}, mutator, number);
    guarded([&] { loop.run(*client); });
    loop.settle();
    checksums_[number] = client->checksum();
  }

  void run_alone(const std::string& name, const Work& work) {
    std::deque<platform::Thread> thread;
    start(thread, name, work);
    await_arrivals(Milestone::ThreadDone, static_cast<unsigned>(thread.size()));
  }

  void start(std::deque<platform::Thread>& threads, const std::string& name, const Work& work) {
    try {
      threads.emplace_back(name, [this, name, work] {
        {
          Mutator mutator(heap_, name);
          {
            const Parked parked(mutator);
            recorder_.announce(mutator.id(), name);
          }
          guarded([&] { work(mutator); });
        }
        control_.arrive(Milestone::ThreadDone);
      });
    } catch (...) {
      // Unwinding would wait for the threads that did start.
      exit_if_host_fell_short();
      std::terminate();
    }
  }

  void guarded(const std::function<void()>& action) {
    Outcome outcome = Outcome::Crash;
    std::string message;
    bool refused = false;
    try {
      action();
      return;
    } catch (const OutOfMemory& error) {
      outcome = Outcome::OutOfMemory;
      message = error.what();
    } catch (const Corruption& error) {
      outcome = Outcome::Corrupt;
      message = error.what();
    } catch (const BadParameters& error) {
      refused = true;
      message = error.what();
    } catch (...) {
      exit_if_host_fell_short();
      message = workload_exception();
    }

    const platform::Lock lock(verdict_mutex_);
    // Running out of memory leaves a request half done, which others may then take for damage.
    if (conclusion_.outcome == Outcome::OutOfMemory) return;
    if (refused) {
      refusal_ = plan_.workload.name + ": " + message;
    } else if (outcome == Outcome::OutOfMemory) {
      conclusion_ = {outcome, message};
    } else {
      watchdog_.abandon(outcome, message);
    }
    control_.enter(Stage::Stopping);
  }

  void await_arrivals(Milestone milestone, unsigned count) {
    while (!control_.take_arrivals(milestone, count, next_sample_)) watch();
  }

  void watch() {
    if (platform::now() >= next_sample_) sample();
    if (control_.resting() > 0) watchdog_.note_progress();
    if (platform::kSimulated && watchdog_.overdue())
      watchdog_.report_hang(heap_.describe_threads());
    if (interruption() && !stopping()) {
      const platform::Lock lock(verdict_mutex_);
      if (conclusion_.outcome == Outcome::Ok) conclusion_.outcome = Outcome::Interrupted;
      control_.enter(Stage::Stopping);
    }
    if (overtime_.has_begun() && loading_ && control_.stage() == Stage::Measuring) {
      warn("--verify took most of the time, so the measured window is shorter than --duration");
      control_.enter(Stage::Stopping);
    }
  }

  Instant sample() {
    std::vector<RegionSample> regions;
    if (recorder_.wants_regions()) {
      const platform::Untimed untimed;
      regions = heap_.sample_regions();
    }
    const HeapStatus status = heap_.status();
    const HeapCounters counters{heap_.allocated(), heap_.gc_cpu_time(), heap_.rare_paths(),
                                platform::work_done()};
    // Set-up serves no requests; while it allocates or sees cycles through, it is getting
    // somewhere.
    const std::pair progress(counters.allocated, heap_.cycles_awaited());
    if (std::exchange(set_up_progress_, progress) != progress && !loading_) {
      watchdog_.note_progress();
    }
    const Instant time = platform::now();
    recorder_.add_sample(time, status, regions, counters);
    next_sample_ = time + kSamplePeriod;
    return time;
  }

  bool stopping() const { return control_.stage() == Stage::Stopping; }

  const RunPlan& plan_;
  Recorder& recorder_;
  const Settling& settling_;
  Watchdog& watchdog_;
  Heap heap_;
  Control control_;
  std::unique_ptr<Workload> workload_;
  Bytes live_after_set_up_;
  std::vector<std::uint64_t> checksums_;

  bool loading_ = false;
  std::pair<Bytes, std::uint64_t> set_up_progress_;
  Instant next_sample_;
  Overtime overtime_{plan_.heap.verify && !platform::kSimulated};

  platform::Mutex verdict_mutex_;
  Conclusion conclusion_;
  std::optional<std::string> refusal_;
};

}  // namespace

Conclusion drive(const RunPlan& plan, Recorder& recorder, const Settling& settling,
                 Watchdog& watchdog) {
  Conclusion conclusion;
  try {
    const std::uint64_t digest = platform::run_machine(plan.machine, [&] {
      recorder.begin(platform::now());
      conclusion = Conductor(plan, recorder, settling, watchdog).conduct();
    });
    conclusion.schedule_digest = digest;
  } catch (const Hang& hang) {
    watchdog.abandon(Outcome::Hang, hang.what());
  } catch (const Corruption& corruption) {
    watchdog.abandon(Outcome::Corrupt, corruption.what());
  }
  return conclusion;
}

}  // namespace evaclab
