#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "harness/engines/measure/request_log.hpp"
#include "harness/engines/scale/rescale.hpp"
#include "harness/model/listener.hpp"

namespace evaclab {

/// What each byte and each request of a run stands for.
struct Scaling {
  unsigned bytes = 1;
  unsigned requests = 1;
};

/// Turns what the collector, the mutators and the driver report, each from its own thread, into one
/// sequence of calls on the listeners. No mutator ever waits here for a listener's I/O.
/// It never enters the platform, so in a simulation it takes no time and changes nothing.
/// Listeners hear full sizes.
class Recorder final : public EventSink {
 public:
  Recorder(std::vector<RunListener*> listeners, std::size_t operations, bool samples_native_memory,
           std::function<void(std::string_view)> on_corruption, Scaling scaling = {});

  RequestLog& requests() { return requests_; }
  bool wants_regions();

  void begin(Instant origin);
  void note_huge_pages(double share);
  void announce(MutatorId id, std::string_view name);
  void add_sample(Instant time, const HeapStatus& status, std::span<const RegionSample> regions,
                  const HeapCounters& counters);
  // Each of these three follows a sample taken at the same time.
  void begin_load(Instant start, Bytes live);
  void open_window(Instant start);
  /// Listeners learn of it only once they have heard of the pause and cycle that were under way.
  void close_window(Instant end);

  /// Ends the window if it is still open. From here on, only the caller reaches the listeners.
  void finish();
  void publish(const RunResult& result);
  /// Whether a listener could not write its output.
  bool lost_output() const { return lost_output_; }

  void on_trigger(CycleId cycle, Instant time, const Trigger& trigger) override;
  void on_phase(const PhaseEvent& event) override;
  void on_worker(const WorkerEvent& event) override;
  void on_delay(const DelayEvent& event) override;
  void on_cycle(const CycleRecord& record) override;
  void on_corruption(std::string_view what) override { on_corruption_(what); }
  void on_policy_fault(std::string_view what) override;

 private:
  using Call = std::function<void(RunListener&)>;

  /// Passes on something that began at `start`.
  void relay(Instant start, const Call& call);
  void tell(const Call& call);
  void tell_delays();
  void tell_sample(Instant time, std::span<const RegionSample> regions);
  void end_window_before(Instant time);

  std::function<void(std::string_view)> on_corruption_;
  bool is_scaled_;
  Rescale full_size_;
  RequestLog requests_;
  bool samples_native_memory_;

  std::mutex fault_mutex_;
  std::mutex delays_mutex_;
  std::vector<DelayEvent> delays_;

  std::mutex mutex_;
  std::vector<RunListener*> listeners_;
  bool finished_ = false;
  bool lost_output_ = false;
  bool window_open_ = false;
  std::optional<Instant> window_end_;
  Instant latest_;
  HeapStatus status_;
  HeapCounters counters_;
  Histogram interval_;
};

}  // namespace evaclab
