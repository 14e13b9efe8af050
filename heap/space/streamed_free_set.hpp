#pragma once

#include "heap/space/free_set.hpp"
#include "heap/space/ledger.hpp"

namespace evaclab {

/// Each stream fills regions of its own, one at a time.
enum class Stream { Mutator, Survivor, Old };
constexpr auto names_of(Stream /*tag*/) { return enum_names("mutator", "survivor", "old"); }

/// Reuses only empty regions, and holds copies to the ledger's budgets.
/// Mutators fill the heap from below and copies from above, so that old data leaves long gaps.
class StreamedFreeSet final : public FreeSet {
 public:
  StreamedFreeSet(RegionTable& table, const Ledger& ledger) : FreeSet(table), ledger_(ledger) {}

  GenerationSnapshot snapshot(Generation generation) const override;
  Bytes mutator_available() const override;
  WordRange carve_for_mutator(Words least, Words wanted, Urgency urgency) override;
  Piece carve_for_copies(Account account, Words least, Words wanted) override;
  void close(const Region& region) override;

  bool may_collect(const Region& region) const override;
  void reserve_for(const EvacuationPlan& plan) override;
  void end_cycle() override { reserve_in_use_ = false; }
  void note_compacted(Region& region) override;
  void resize(const SizingPlan& plan) override;

 private:
  void note_released(const Region& region) override;
  Words remainder(Stream stream) const;
  RegionCount mutator_regions(Urgency urgency) const;
  Piece carve(Stream stream, Words least, Words wanted, bool may_open_region);
  Region& next_free(Stream stream);
  /// Lets the stream go on filling this region, if it has more room than the open one.
  void offer(Stream stream, Region& region);

  const Ledger& ledger_;
  EnumMap<Stream, Region*> open_;
  /// Then more will be asked for, and adjacent free regions are worth keeping.
  bool humongous_objects_die_ = false;
  /// Withheld from mutators between evacuations.
  RegionCount standing_reserve_;
  /// From the plan until the cycle ends, only the unclaimed budget is withheld.
  bool reserve_in_use_ = false;
};

}  // namespace evaclab
