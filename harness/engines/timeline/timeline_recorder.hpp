#pragma once

#include <map>

#include "harness/engines/timeline/region_film.hpp"
#include "harness/engines/timeline/thinned.hpp"
#include "harness/model/listener.hpp"
#include "harness/model/timeline.hpp"

namespace evaclab {

/// Keeps what a run's page draws.
class TimelineRecorder final : public RunListener {
 public:
  explicit TimelineRecorder(Mode mode);

  bool wants_regions() const override { return film_.wants_next(); }
  void on_window(Instant start) override { so_far_.window_start = reach(start); }
  void on_window_end(Instant end) override { reach(end); }
  void on_phase(const PhaseEvent& event) override;
  void on_delay(const DelayEvent& event) override;
  void on_cycle(const CycleRecord& record) override;
  void on_sample(const Sample& sample) override;

  Timeline timeline();

 private:
  /// A little more than a chart has pixels across.
  static constexpr std::size_t kPointsPerSeries = 1500;

  /// Extends the timeline to `time`, and returns that as an offset.
  Duration reach(Instant time);
  void add_occupancy(Instant time, const HeapSnapshot& heap);
  void add_failure(const CycleRecord& record);

  /// Without its series.
  Timeline so_far_;
  Bytes promoted_;
  Thinned<OccupancyPoint> peaks_{kPointsPerSeries};
  Thinned<OccupancyPoint> troughs_{kPointsPerSeries};
  Thinned<LatencyPoint> latency_{kPointsPerSeries};
  Thinned<PausePoint> pauses_{kPointsPerSeries};
  Thinned<PausePoint> rescue_pauses_{kPointsPerSeries};
  std::map<DelayKind, Thinned<DelayPoint>> delays_;
  Thinned<CyclePoint> cycles_{800};
  Thinned<FailurePoint> failures_{1000};
  RegionFilm film_;
};

}  // namespace evaclab
