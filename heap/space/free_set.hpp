#pragma once

#include <string>

#include "heap/contract/plans.hpp"
#include "heap/space/region_runs.hpp"
#include "heap/space/region_table.hpp"

namespace evaclab {

enum class Urgency {
  Normal,
  /// After a full collection: neither a reserve nor young's capacity stands in the way.
  LastResort,
};

/// Which regions are empty and which generation has how many. Where a request is placed, and what
/// is held back for copies, is up to the two kinds of free set.
class FreeSet {
 public:
  struct Piece {
    /// Empty if there was no room.
    WordRange words;
    /// What became unusable because the request did not fit the open region.
    Words lost_tail;
  };

  FreeSet(const FreeSet&) = delete;
  FreeSet& operator=(const FreeSet&) = delete;
  virtual ~FreeSet() = default;

  RegionCount free_regions() const { return empty_.size(); }
  RegionCount free_regions(Generation generation) const;
  RegionCount largest_free_run() const { return empty_.longest(); }
  RegionCount capacity(Generation generation) const;
  /// Whatever is set, each generation's capacity covers the regions that it uses.
  void set_old_capacity(RegionCount capacity) { old_capacity_ = capacity; }
  virtual GenerationSnapshot snapshot(Generation generation) const = 0;
  virtual Bytes mutator_available() const = 0;

  /// Between `least` and `wanted` words, or none. More than a region is a humongous object.
  virtual WordRange carve_for_mutator(Words least, Words wanted, Urgency urgency) = 0;
  virtual Piece carve_for_copies(Account account, Words least, Words wanted) = 0;

  /// Puts an empty region to use, or as many as a humongous `size` covers.
  void occupy(Region& region, Generation generation, Words size);
  void release(Region& region);
  /// Makes a young region or humongous object old, with its share of the capacity.
  void promote(Region& region);
  /// Nothing more will be placed in the region.
  virtual void close(const Region& region) = 0;

  // In the order of a cycle.
  /// Whether a policy may choose this marked region.
  virtual bool may_collect(const Region& region) const = 0;
  /// Once the plan's regions are flagged or promoted, and its budgets are open.
  virtual void reserve_for(const EvacuationPlan& plan) = 0;
  virtual void end_copying(RegionCount /*collected*/) {}
  virtual void end_cycle() {}
  /// A regular region that a full compaction has filled, perhaps in part.
  virtual void note_compacted(Region& /*region*/) {}
  virtual void resize(const SizingPlan& plan) = 0;

  /// For the verifier: what is wrong with its records, if anything.
  virtual std::string inconsistency() const { return {}; }

 protected:
  explicit FreeSet(RegionTable& table);

  virtual void note_occupied(const Region& /*region*/) {}
  /// Just before it is emptied.
  virtual void note_released(const Region& /*region*/) {}

  const RegionRuns& empty() const { return empty_; }
  RegionCount in_use(Generation generation) const { return in_use_[generation]; }
  /// The free ends of all its regular regions.
  Words tails(Generation generation) const { return tails_[generation]; }
  /// Up to `wanted` words of a regular region's free end.
  WordRange extend(Region& region, Words wanted);
  /// From the lowest run of `runs` that is long enough; empty if none is.
  WordRange carve_humongous(const RegionRuns& runs, Words size);

  RegionTable& regions;

 private:
  void label(Region& region, Generation generation);

  RegionRuns empty_;
  RegionCount old_capacity_;
  EnumMap<Generation, RegionCount> in_use_;
  EnumMap<Generation, Words> tails_;
};

constexpr Generation destination_of(Account account) {
  return account == Account::Young ? Generation::Young : Generation::Old;
}

}  // namespace evaclab
