#pragma once

#include <cstdint>

#include "harness/model/listener.hpp"
#include "heap/base/random.hpp"

namespace evaclab {

/// A digest of everything that the collector reports, in order and with its times.
class EventHash final : public RunListener {
 public:
  std::uint64_t digest(std::uint64_t schedule) const { return scramble(fold(digest_, schedule)); }

  void on_trigger(CycleId cycle, Instant time, const Trigger& trigger) override {
    add(cycle, time, trigger.kind);
    for (const char letter : trigger.rule) add(letter);
  }
  void on_phase(const PhaseEvent& event) override {
    add(event.cycle, event.phase, event.start, event.end, event.after.young.used,
        event.after.old.used, event.after.allocated);
  }
  void on_worker(const WorkerEvent& event) override {
    add(event.worker, event.phase, event.start, event.end);
  }
  void on_delay(const DelayEvent& event) override {
    add(event.mutator, event.kind, event.start, event.end);
  }
  void on_cycle(const CycleRecord& record) override {
    add(record.id, record.kind, record.end, record.degenerated, record.marked_objects, record.loan,
        record.promoted_in_place, record.tenuring_threshold.value_or(Age()));
    for (const Balance& budget : record.budgets.values) {
      add(budget.reserved, budget.copied, budget.wasted, budget.failed_objects);
    }
  }

 private:
  template <class Unit>
  static std::uint64_t bits_of(Quantity<Unit> amount) {
    return amount.count();
  }
  static std::uint64_t bits_of(Instant time) { return bits_of(time.time_since_epoch().count()); }
  static std::uint64_t bits_of(auto plain) { return static_cast<std::uint64_t>(plain); }

  void add(auto... fields) { ((digest_ = fold(digest_, bits_of(fields))), ...); }

  std::uint64_t digest_ = 0;
};

}  // namespace evaclab
