#pragma once

#include <array>
#include <cstdint>

#include "heap/contract/policies.hpp"
#include "policies/measures.hpp"
#include "policies/settings.hpp"

namespace evaclab {

/// Tenures at the age that makes a surviving byte cheapest: each further young cycle marks and
/// may copy it again, whereas once promoted it costs a share of an old collection when it dies.
class CostTenuring final : public TenuringPolicy {
 public:
  explicit CostTenuring(const PolicySettings& settings);

  void observe(const CycleRecord& cycle) override;
  Age initial_threshold() const override { return youngest_; }
  Age threshold(const TenuringSnapshot& snapshot) const override;

 private:
  /// Cycles that copy often alternate with cycles that do not, and the threshold should not.
  static constexpr double kSlowly = 0.2;

  struct Survival {
    DecayedAverage rate;
    std::uint64_t measured_in = 0;
  };

  void learn_survival(const Census& census);
  void learn_costs(const CycleRecord& cycle);
  void learn_from_old(const CycleRecord& cycle);
  double survival_to(Age age) const;
  double keeping_cost() const;
  double promotion_cost(const HeapSnapshot& heap) const;

  Age youngest_;
  Age oldest_;

  std::uint64_t censuses_ = 0;
  Census census_;
  Age threshold_;
  /// From the age before.
  std::array<Survival, kOldestAge.count() + 1> survival_;

  /// CPU seconds for a byte.
  DecayedAverage trace_cost_{kSlowly};
  DecayedAverage copy_cost_;
  DecayedAverage old_mark_cost_;
  /// Of the young bytes that a cycle marks.
  DecayedAverage copied_share_{kSlowly};

  /// Old's live bytes at its latest marking, and what has been promoted since.
  Bytes old_live_;
  Bytes promoted_;
  DecayedAverage later_deaths_;
};

}  // namespace evaclab
