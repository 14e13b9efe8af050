#pragma once

#include "heap/contract/policies.hpp"

namespace evaclab {

/// `ratio` smallest LABs, or the largest LAB if `ratio` is zero.
Words lab_cap(unsigned ratio, RegionSize region);

/// Doubling keeps refills rare; the cap keeps a few busy threads from holding the whole budget.
class DoublingLabs final : public LabPolicy {
 public:
  explicit DoublingLabs(Words cap) : cap_(cap) {}
  Words next_size(const LabRequest& request) const override;

 private:
  Words cap_;
};

/// Grows by an eighth, and never beyond half of an equal share of what is left. By induction a LAB
/// is at most the smallest LAB plus an eighth of the thread's earlier ones, so open LABs hold at
/// most an eighth of what was handed out before them, plus the smallest LAB for each thread.
class FairLabs final : public LabPolicy {
 public:
  explicit FairLabs(Words cap) : cap_(cap) {}
  Words next_size(const LabRequest& request) const override;

 private:
  Words cap_;
};

}  // namespace evaclab
