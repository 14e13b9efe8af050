#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "policies/measures.hpp"

namespace evaclab {

/// A stretch of an object's life, in bytes allocated since its birth.
struct LifeSpan {
  Bytes from;
  Bytes to;
};

/// What becomes of a cohort in such a stretch.
struct LifeStage {
  /// The share of its bytes that is left.
  double survival = 1;
  /// Of those that are left.
  double work_per_byte = 1;
};

/// Death rates by age in allocated bytes. Unlike an age in cycles, that keeps its meaning when
/// cycles come sooner.
class LifeTable {
 public:
  /// What is not recorded again is forgotten in the end.
  void tick() { ++now_; }
  void record(LifeSpan span, LifeStage stage);
  /// Absent unless most of the span has been seen lately.
  std::optional<LifeStage> look_up(LifeSpan span) const;

 private:
  /// One census of a small cohort is mostly noise.
  static constexpr double kWeight = 0.1;

  struct Row {
    /// The logarithm of survival, for each byte allocated.
    DecayedAverage decay{kWeight};
    DecayedAverage work_per_byte{kWeight};
    std::uint64_t believed_until = 0;
  };

  std::uint64_t now_ = 0;
  std::vector<Row> rows_;
};

}  // namespace evaclab
