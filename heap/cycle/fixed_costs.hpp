#pragma once

#include "heap/cycle/collector.hpp"

namespace evaclab {

/// Charges the simulator for what a phase costs whatever objects there are. In a JVM that is most
/// of a short cycle: roots, handshakes, the card table, and waking its threads.
class FixedCosts {
 public:
  explicit FixedCosts(const Collector& collector) : collector_(collector) {}

  /// For a phase, whether it runs by itself or within a longer pause.
  void charge_work(Phase phase, CycleKind kind);
  /// The same, and what it takes to start it beside the mutators.
  void charge_concurrent(Phase phase, CycleKind kind);
  /// Once the mutators have stopped.
  void charge_pause(Phase phase);

 private:
  /// Whether its code and tables have had time to leave the caches.
  bool starts_cold(Phase phase);

  const Collector& collector_;
  EnumMap<Phase, Instant> latest_start_;
};

}  // namespace evaclab
