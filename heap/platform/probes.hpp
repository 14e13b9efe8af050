#pragma once

#include <cstdint>

#include "heap/base/probe_points.hpp"
#include "heap/base/random.hpp"
#include "heap/platform/platform.hpp"

namespace evaclab::platform {

/// One heap's fault injection and count of rare paths. Both belong on slow paths.
class Probes {
 public:
  Probes(const FaultRates& rates, std::uint64_t seed) : rates_(rates), seed_(seed) {}

  bool injects_any() const { return rates_.values != FaultRates().values; }
  bool injects(Fault id) const { return rates_[id] > 0; }

  /// Whether the fault strikes now. Each fault draws from a stream of its own.
  bool fault(Fault id) {
    if (!injects(id)) [[likely]] {
      return false;
    }
    // Relaxed: a ticket number orders nothing.
    const std::uint64_t draw = draws_[id].fetch_add(1, std::memory_order_relaxed);
    return Random(fold(fold(seed_, static_cast<std::uint64_t>(id)), draw)).chance(rates_[id]);
  }

  /// Holds the thread up, without letting the collector act for it, if the fault strikes.
  void delay_on(Fault id) {
    if (fault(id)) sleep_until(now() + std::chrono::milliseconds(1));
  }

  /// Draws out a phase that is often too short for any thread to meet its fault. Returns whether
  /// it did.
  bool leave_time_for(Fault id) const {
    if (injects(id)) sleep_until(now() + std::chrono::microseconds(100));
    return injects(id);
  }

  // Relaxed: statistics order nothing.
  void reached(RarePath id) { reached_[id].fetch_add(1, std::memory_order_relaxed); }

  RarePathCounts counts() const {
    RarePathCounts counts;
    for (const RarePath id : all_of<RarePath>()) counts[id] = reached_[id].load();
    return counts;
  }

 private:
  FaultRates rates_;
  std::uint64_t seed_;
  alignas(64) EnumMap<Fault, Atomic<std::uint64_t>> draws_;
  EnumMap<RarePath, Atomic<std::uint64_t>> reached_;
};

}  // namespace evaclab::platform
