#pragma once

#include "heap/contract/policies.hpp"
#include "policies/old_outlook.hpp"
#include "policies/settings.hpp"
#include "policies/tenuring/lifetimes.hpp"

namespace evaclab {

/// Tenures at the age that makes cycles cheapest in the long run: each further young cycle traces
/// a survivor and may copy it again, whereas once promoted it burdens old when it dies.
class CostTenuring final : public TenuringPolicy {
 public:
  explicit CostTenuring(const PolicySettings& settings) : settings_(settings) {}

  void observe(const CycleRecord& cycle) override;
  Age initial_threshold() const override { return settings_.min_tenuring_age; }
  Age threshold(const TenuringSnapshot& snapshot) const override;

 private:
  /// Cycles that copy often alternate with cycles that do not, and the threshold should not.
  static constexpr double kSlowly = 0.1;

  /// What becomes of one cycle's survivors, which in a steady state is also one cycle's work.
  struct Career {
    /// CPU seconds.
    double tracing = 0;
    double copying = 0;
    /// Summed over its cycles.
    Bytes in_young;
    /// With the garbage that a region promoted in place takes along.
    Bytes promoted;
  };

  void learn_costs(const CycleRecord& cycle);
  void learn_later_deaths(const CycleRecord& cycle);
  Career career_under(Age threshold) const;
  /// In CPU seconds a cycle.
  double cost_of(const Career& career) const;

  PolicySettings settings_;
  Lifetimes lifetimes_;
  OldOutlook old_;

  /// CPU seconds for a byte's worth of work.
  DecayedAverage trace_cost_{kSlowly};
  DecayedAverage copy_cost_{kSlowly};

  /// Old's live bytes at its latest marking, and what has been promoted since.
  Bytes old_live_;
  Bytes promoted_;
  DecayedAverage later_deaths_;
};

}  // namespace evaclab
