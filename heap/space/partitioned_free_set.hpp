#pragma once

#include "heap/space/free_set.hpp"
#include "heap/space/ledger.hpp"
#include "heap/space/partition.hpp"

namespace evaclab {

/// Who may use a partition: mutators, young copies, or promotions and old copies.
enum class Purpose { Mutator, Collector, OldCollector };
constexpr auto names_of(Purpose /*tag*/) {
  return enum_names("mutator", "collector", "old-collector");
}

/// The JDK's free set. All free space, the tails of used regions included, is dealt out to three
/// partitions at final mark and after each cycle. A copy is limited by its partition, and only a
/// promotion also by its budget. Old's capacity is whatever it then holds.
class PartitionedFreeSet final : public FreeSet {
 public:
  PartitionedFreeSet(RegionTable& table, Ledger& ledger, Words smallest_lab);

  GenerationSnapshot snapshot(Generation generation) const override;
  Bytes mutator_available() const override { return to_bytes(parts_[Purpose::Mutator].room()); }
  WordRange carve_for_mutator(Words least, Words wanted, Urgency urgency) override;
  Piece carve_for_copies(Account account, Words least, Words wanted) override;
  void close(const Region& region) override;

  bool may_collect(const Region& region) const override;
  void reserve_for(const EvacuationPlan& plan) override;
  void end_copying(RegionCount collected) override;
  void resize(const SizingPlan& plan) override;
  std::string inconsistency() const override;

  const Partition& partition(Purpose purpose) const { return parts_[purpose]; }

 private:
  void note_occupied(const Region& region) override { close(region); }
  void note_released(const Region& region) override;

  void rebuild(Bytes young_reserve, Bytes old_reserve);
  /// What a partition could get from the region.
  Words usable_room(const Region& region) const;
  void assign(RegionId id, Purpose purpose, Words room);
  void choose_mutator_end();
  void choose_old_end();
  WordRange place_for_mutator(Words least, Words wanted);
  std::optional<RegionId> region_for_copy(Purpose purpose, Words least);
  std::optional<RegionId> overflow(Purpose purpose);
  WordRange take(Purpose purpose, RegionId id, Words wanted);

  Ledger& ledger_;
  const Words smallest_lab_;
  EnumMap<Purpose, Partition> parts_;
  EnumMap<Purpose, From> search_from_{{From::Top, From::Top, From::Top}};
  unsigned requests_until_choice_ = 0;
  bool may_overflow_ = false;
  Words shortest_kept_tail_;
  RegionCount old_limit_ = kMostRegions;
};

}  // namespace evaclab
