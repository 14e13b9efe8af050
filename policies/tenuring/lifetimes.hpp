#pragma once

#include <array>
#include <optional>

#include "policies/tenuring/life_table.hpp"

namespace evaclab {

/// The work of tracing or copying a byte of such objects, against a byte of one huge object.
double work_per_byte(const Cohort& cohort);

/// How long young objects live, as successive censuses show it, and so what will become of the next
/// ones if cycles go on at their present interval.
class Lifetimes {
 public:
  void observe(const CycleRecord& cycle);

  /// What a cycle finds alive for the first time.
  Bytes newborn() const { return Bytes(1).scaled(newborn_.mean()); }
  /// From the age before. Absent unless that part of life has been seen lately.
  std::optional<LifeStage> stage(Age age) const {
    return age <= kOldestAge ? stages_[age.count()] : std::nullopt;
  }

 private:
  /// Evens out the long and short intervals between two collections of old.
  static constexpr double kWeight = 0.15;

  void learn(const Census& census);
  void learn(Age age, Words before, const Cohort& after);
  void forecast(Bytes free);

  LifeTable table_;
  /// The bytes allocated between cycles, and those that they leave free.
  DecayedAverage interval_{kWeight};
  DecayedAverage free_{kWeight};
  DecayedAverage newborn_{kWeight};
  DecayedAverage newborn_work_{kWeight};
  std::array<std::optional<LifeStage>, kOldestAge.count() + 1> stages_;

  /// The bytes allocated by the start of each census, the latest first.
  std::array<Bytes, kOldestAge.count() + 2> clock_{};
  /// From the latest cycle.
  Census census_;
  Age threshold_;
  Words promoted_;
};

}  // namespace evaclab
