#include "harness/timeline/timeline.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "harness/timeline/cycle_series.hpp"
#include "harness/timeline/region_film.hpp"
#include "harness/timeline/thinned.hpp"

namespace evaclab {
namespace {

/// A little more than a chart has pixels across.
constexpr std::size_t kEventsPerSeries = 1500;

struct Occupancy {
  Bytes total() const { return young + old; }

  Bytes young;
  Bytes old;
  Bytes young_capacity;
};

Occupancy occupancy_of(const HeapSnapshot& heap) {
  return {heap.young.used, heap.old.used, heap.region_size * heap.young.capacity};
}

struct PauseMark {
  CycleId cycle;
  Phase phase;
  Duration length;
  Duration time_to_safepoint;
  bool measured;
};

struct DelayMark {
  MutatorId mutator;
  DelayKind kind;
  Duration length;
  bool measured;
};

struct LatencyMark {
  std::uint64_t requests;
  Duration median;
  Duration longest;
};

Json fields_of(const Occupancy& heap) {
  return {{"young", heap.young.count()},
          {"old", heap.old.count()},
          {"young-capacity", heap.young_capacity.count()}};
}

Json fields_of(const PauseMark& pause) {
  return {{"seconds", to_seconds(pause.length)},
          {"phase", name_of(pause.phase)},
          {"cycle", pause.cycle},
          {"safepoint", to_seconds(pause.time_to_safepoint)},
          {"measured", pause.measured}};
}

Json fields_of(const DelayMark& delay) {
  return {{"seconds", to_seconds(delay.length)},
          {"kind", name_of(delay.kind)},
          {"mutator", delay.mutator},
          {"measured", delay.measured}};
}

Json fields_of(const LatencyMark& latency) {
  return {{"count", latency.requests},
          {"p50", to_seconds(latency.median)},
          {"max", to_seconds(latency.longest)}};
}

template <class Event>
Json timed_row(Duration time, const Event& event) {
  Json row = {{"time", to_seconds(time)}};
  row.update(fields_of(event));
  return row;
}

template <class Event>
Json timed_rows(Thinned<Event>& series) {
  Json rows = Json::array();
  for (const auto& entry : series.entries()) rows += timed_row(entry.time, entry.event);
  return rows;
}

class TimelineRecorder final : public RunListener {
 public:
  explicit TimelineRecorder(Mode mode) : mode_(mode) {
    for (const DelayKind kind : all_of<DelayKind>()) delays_.try_emplace(kind, kEventsPerSeries);
  }

  bool wants_regions() const override { return film_.wants_next(); }

  void on_start(Instant origin) override { origin_ = origin; }

  void on_window(Instant start) override {
    measuring_ = true;
    window_start_ = reach(start);
  }

  void on_window_end(Instant end) override {
    measuring_ = false;
    reach(end);
  }

  void on_phase(const PhaseEvent& event) override {
    const Duration length = event.end - event.start;
    if (is_pause(event.phase)) {
      const bool rescue = event.phase == Phase::Degenerated || event.phase == Phase::Full;
      (rescue ? rescue_pauses_ : pauses_)
          .add(reach(event.start), to_seconds(length),
               {event.cycle, event.phase, length, event.time_to_safepoint, measuring_});
    }
    // Samples alone would miss the corners of the sawtooth.
    if (occupancy_of(event.after).total() < occupancy_of(event.before).total()) {
      add_occupancy(event.start, event.before);
      add_occupancy(event.end, event.after);
    }
    reach(event.end);
  }

  void on_delay(const DelayEvent& event) override {
    const Duration length = event.end - event.start;
    delays_.at(event.kind)
        .add(reach(event.start), to_seconds(length),
             {event.mutator, event.kind, length, measuring_});
    reach(event.end);
  }

  void on_cycle(const CycleRecord& record) override {
    cycles_.add(reach(record.start), record, measuring_);
  }

  void on_sample(const Sample& sample) override {
    add_occupancy(sample.time, sample.heap.space);
    film_.offer(reach(sample.time), sample);
    if (const Histogram& latency = sample.latency; latency.count() > 0) {
      latency_.add(reach(sample.time), to_seconds(latency.max()),
                   {latency.count(), latency.percentile(50), latency.max()});
    }
  }

  void on_result(Json& result) override {
    Json timeline = {{"seconds", to_seconds(latest_)},
                     {"capacity", capacity_.count()},
                     {"generational", mode_ == Mode::Generational}};
    if (window_start_) timeline["window-start"] = to_seconds(*window_start_);
    timeline["heap"] = occupancy_rows();
    timeline["latency"] = timed_rows(latency_);
    timeline["pauses"] = timed_rows(pauses_);
    timeline["rescue-pauses"] = timed_rows(rescue_pauses_);
    bool thinned =
        peaks_.thinned() || latency_.thinned() || pauses_.thinned() || rescue_pauses_.thinned();
    for (auto& [kind, delays] : delays_) {
      timeline["delays"][name_of(kind)] = timed_rows(delays);
      thinned = thinned || delays.thinned();
    }
    timeline["thinned"] = thinned;
    cycles_.add_to(timeline);
    film_.add_to(timeline);
    result["timeline"] = std::move(timeline);
  }

 private:
  /// Extends the timeline to `time`, and returns that as an offset.
  Duration reach(Instant time) {
    latest_ = std::max(latest_, time - origin_);
    return time - origin_;
  }

  void add_occupancy(Instant time, const HeapSnapshot& heap) {
    capacity_ = std::max(capacity_, heap.capacity());
    const Occupancy occupancy = occupancy_of(heap);
    peaks_.add(reach(time), occupancy.total().as_double(), occupancy);
    troughs_.add(reach(time), -occupancy.total().as_double(), occupancy);
  }

  Json occupancy_rows() {
    std::map<Duration, Occupancy> by_time;
    for (Thinned<Occupancy>* series : {&peaks_, &troughs_}) {
      for (const auto& entry : series->entries()) by_time.try_emplace(entry.time, entry.event);
    }
    Json rows = Json::array();
    for (const auto& [time, occupancy] : by_time) rows += timed_row(time, occupancy);
    return rows;
  }

  Mode mode_;
  Instant origin_;
  Duration latest_{};
  std::optional<Duration> window_start_;
  bool measuring_ = false;
  Bytes capacity_;
  Thinned<Occupancy> peaks_{kEventsPerSeries};
  Thinned<Occupancy> troughs_{kEventsPerSeries};
  Thinned<LatencyMark> latency_{kEventsPerSeries};
  Thinned<PauseMark> pauses_{kEventsPerSeries};
  /// Degenerated and full ones, apart so that ordinary pauses cannot crowd them out.
  Thinned<PauseMark> rescue_pauses_{kEventsPerSeries};
  std::map<DelayKind, Thinned<DelayMark>> delays_;
  CycleSeries cycles_;
  RegionFilm film_;
};

}  // namespace

std::unique_ptr<RunListener> timeline_recorder(Mode mode) {
  return std::make_unique<TimelineRecorder>(mode);
}

}  // namespace evaclab
