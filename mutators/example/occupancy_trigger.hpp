#pragma once

#include "mutators/plugin.hpp"

namespace evaclab {

/// A trigger from scratch: no forecast, only how full each generation is.
struct OccupancyTrigger : TriggerPolicy {
  explicit OccupancyTrigger(const PolicyContext& context)
      : young_limit{context.parameters.number("young-occupancy")},
        old_limit{context.parameters.number("old-occupancy")} {}

  void observe(const CycleRecord& cycle) override { allocated = cycle.before.allocated; }

  std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const override {
    const HeapSnapshot& heap = snapshot.heap;
    const Bytes young_space = heap.young.used + heap.mutator_available;
    if (heap.allocated == allocated || heap.young.used < young_limit.of(young_space)) return {};
    const bool old_too =
        snapshot.old.state == OldState::Idle && heap.old.used > old_limit.of(heap.capacity());
    return Trigger{old_too ? CycleKind::Old : CycleKind::Young, "occupancy", "young is filling up"};
  }

  Percent young_limit;
  Percent old_limit;
  Bytes allocated;  // When the latest cycle began.
};

inline void add_occupancy_trigger(PolicyRegistry& policies) {
  policies.add<OccupancyTrigger>({
      .name = "occupancy",
      .summary = "Starts a cycle when a set share of young is used.",
      .parameters = {number_parameter("young-occupancy", 70, "Percent of young's space.", 1, 99),
                     number_parameter("old-occupancy", 45, "Percent of the heap.", 1, 99)},
  });
}

}  // namespace evaclab
