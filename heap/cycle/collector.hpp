#pragma once

#include <optional>
#include <vector>

#include "heap/contract/policies.hpp"
#include "heap/cycle/crew.hpp"
#include "heap/cycle/pacer.hpp"
#include "heap/cycle/requests.hpp"
#include "heap/phases/evacuator.hpp"
#include "heap/phases/marker.hpp"
#include "heap/threads/world.hpp"
#include "heap/verify/verifier.hpp"

namespace evaclab {

/// What one cycle leaves for the next ones. Only the controller touches it.
struct Carryover {
  Age tenuring_threshold = kNeverTenure;
  Census census;
  std::vector<RegionSnapshot> mixed_candidates;
  Bytes promotion_potential;
  RegionCount old_limit;
  /// The work of the latest marking of each kind of cycle, for pacing the next.
  EnumMap<CycleKind, Bytes> marking_work;
  std::uint64_t cycles_started = 0;
};

/// The parts of one heap, and the few operations that every kind of cycle shares.
/// It runs nothing by itself: a `Controller` does, or a test.
class Collector {
 public:
  Collector(const HeapSettings& heap_settings, Policies heap_policies, EventSink& event_sink);

  bool is_generational() const { return settings.mode == Mode::Generational; }
  bool is_old_full(const HeapSnapshot& heap) const {
    return !heap.old.regions.is_zero() && heap.old.regions + RegionCount(1) >= carryover.old_limit;
  }
  /// These two take the space's lock.
  HeapSnapshot snapshot() const;
  TriggerSnapshot trigger_snapshot() const;

  Occupation occupation() const;
  void announce(std::optional<Phase> phase, CycleKind kind);

  /// Hands a thread's log of overwritten references to whichever markings are running.
  void flush_overwritten(MutatorThread& thread);

  // These need a pause.
  void flush_all_overwritten();
  /// Drains the logs and marks a little more. Returns whether that was the last of the marking.
  bool complete_marking(Marker& which);
  void abandon_old_work();
  void retire_tlabs();
  /// Needs the space's lock too.
  void settle_labs();
  void update_barriers(bool forwarding);
  void verify(const Expectation& expectation);

  /// Lets the policies learn from a finished cycle, and resizes the generations.
  void conclude(CycleRecord& record);

  const HeapSettings settings;
  const Policies policies;
  EventSink& sink;
  platform::Probes probes;
  Space space;
  World world;
  /// For young and global marking.
  Marker marker;
  Marker old_marker;
  Evacuator evacuator;
  Crew crew;
  Pacer pacer;
  Requests requests;
  Carryover carryover;

 private:
  OldBacklog old_backlog() const;
  void resize();

  std::optional<Verifier> verifier_;
  mutable platform::Mutex occupation_mutex_;
  Occupation occupation_;
};

}  // namespace evaclab
