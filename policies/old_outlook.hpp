#pragma once

#include <vector>

#include "policies/measures.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// What old's growth costs, and when collecting old pays. The trigger and the tenuring rule must
/// agree on that, so each feeds one of these with the same cycles. Costs are CPU seconds.
class OldOutlook {
 public:
  static std::vector<PolicyParameter> parameters();
  explicit OldOutlook(const PolicySettings& settings);

  void observe(const CycleRecord& cycle);

  /// Whether the young cycles that old's growth has added have cost as much as collecting old
  /// would, or that growth is about to exceed the free space.
  bool is_due() const;

  /// What has entered old since its latest marking, and some of what that left uncollected.
  Bytes growth() const { return growth_; }
  /// The free space, had old not grown. Never zero.
  Bytes spare() const { return never_zero(free_ + growth_); }
  /// Of the young cycles that were needed only because that space was missing.
  double crowding_cost() const { return crowding_cost_; }
  double marking_cost() const;
  /// Of marking old, copying within it and updating it.
  double collection_cost() const;

  /// What it adds to each young cycle, in the long run, if each leaves that much garbage in old.
  /// `cycle_cost` is the part of a young cycle's cost that would be the same in less space.
  double burden(Bytes garbage, double cycle_cost) const;

 private:
  /// Markings of old are rare, and must not be forgotten in a few young ones.
  static constexpr double kMarkingWeight = 0.1;

  void learn_costs(const CycleRecord& cycle);

  unsigned lag_;
  double work_to_marking_;

  /// Averaged apart, so that the large markings count for most.
  DecayedAverage marking_seconds_{kMarkingWeight};
  DecayedAverage marked_bytes_{kMarkingWeight};
  /// The latest collection may still have mixed cycles to come.
  double latest_collection_ = 0;
  double previous_collection_ = 0;

  Bytes growth_;
  double crowding_cost_ = 0;
  /// As the latest cycle left them.
  Bytes latest_growth_;
  Bytes in_old_;
  Bytes free_;
};

}  // namespace evaclab
