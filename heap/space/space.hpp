#pragma once

#include <memory>

#include "heap/space/free_set.hpp"
#include "heap/space/ledger.hpp"
#include "heap/space/mark_bitmap.hpp"
#include "heap/space/remembered_set.hpp"

namespace evaclab {

/// The heap's memory with all that describes it. `lock` guards the regions, the free set and the
/// ledger, and the functions here expect it held. No thread polls or steps while holding it.
class Space {
 public:
  explicit Space(const HeapSettings& settings);

  [[nodiscard]] platform::Lock lock() const { return platform::Lock(mutex_); }
  [[nodiscard]] platform::Lock lock_to_observe() const { return platform::lock_to_observe(mutex_); }

  /// Between `least` and `wanted` words, or none.
  WordRange allocate_tlab(Words least, Words wanted, Urgency urgency);
  /// Humongous if larger than a region.
  WordRange allocate_object(Words size, Urgency urgency);
  WordRange allocate_copies(Account account, Words least, Words wanted);

  /// Opens the ledger and makes the plan's loan.
  void open_budgets(const EvacuationPlan& plan);
  void repay_loan();
  /// Sizes the generations for the time until the next evacuation.
  void resize(const SizingPlan& plan);

  /// Forgets what the bitmaps know of a region. Needs no lock if the caller owns the region.
  void wipe(Region& region) const;

  HeapSnapshot snapshot() const;
  /// These two need no lock.
  Bytes available_estimate() const { return available_.load(std::memory_order_relaxed); }
  Bytes allocated() const { return allocated_.load(std::memory_order_relaxed); }

  RegionTable regions;
  MarkBitmap marks;
  RememberedSet remembered;
  Ledger ledger;
  const std::unique_ptr<FreeSet> free;

 private:
  WordRange hand_to_mutator(WordRange words);
  Region& region_of(WordRange words);

  mutable platform::Mutex mutex_;
  // Relaxed: written under the lock, and only estimates to those who read them without.
  platform::Atomic<Bytes> allocated_{Bytes(0)};
  platform::Atomic<Bytes> available_{Bytes(0)};
};

}  // namespace evaclab
