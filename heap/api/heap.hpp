#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "heap/contract/events.hpp"
#include "heap/contract/policies.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {

class Collector;
class Controller;

struct HeapStatus : Occupation {
  HeapSnapshot space;
};

/// A managed heap with its collector running. It must outlive its mutators and globals.
/// Any thread may call these; a mutator must be `Parked` for `measure_live`.
class Heap {
 public:
  /// Reserves and pre-touches the memory. `sink` must outlive the heap.
  Heap(const HeapSettings& settings, Policies policies, EventSink& sink);
  /// A heap without a controller, whose cycles a test steps by hand.
  explicit Heap(std::unique_ptr<Collector> collector);
  ~Heap();

  const HeapSettings& settings() const;
  HeapStatus status() const;
  /// Takes no simulated time, so that logging leaves a simulated run as it was.
  std::vector<RegionSample> sample_regions() const;
  /// By all mutators past and present. A running one's open TLAB is not counted yet.
  Bytes allocated() const;
  /// CPU time so far of the controller, the workers and assisting mutators.
  Duration gc_cpu_time() const;
  RarePathCounts rare_paths() const;
  /// When mutators were last released from a pause.
  Instant latest_release() const;
  /// Where the objects are.
  std::span<const std::byte> memory() const;
  /// A line for each mutator and one for the collector. Takes no lock that a pause holds.
  std::string describe_threads() const;

  /// A patient mutator that finds no memory waits for concurrent cycles to make some, rather than
  /// have one degenerate. That suits a set-up, which outruns any collector and is in no hurry.
  /// Patience ends by itself when no cycle comes, many have not helped, or the heap is full.
  void set_patient(bool patient);
  /// Grows while such a wait is getting somewhere.
  std::uint64_t cycles_awaited() const;

  /// The size of all reachable objects, traced between cycles with mutators stopped.
  /// It changes nothing and is reported as no pause.
  Bytes measure_live();

  /// The mechanism itself, for the API's slow paths and for tests.
  Collector& collector() const { return *collector_; }

 private:
  std::unique_ptr<Collector> collector_;
  std::unique_ptr<Controller> controller_;
};

}  // namespace evaclab
