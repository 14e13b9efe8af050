#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "heap/space/region_table.hpp"

namespace evaclab {

/// Each stream fills regions of its own, one at a time.
enum class Stream { Mutator, Survivor, Old };
constexpr auto names_of(Stream /*tag*/) { return enum_names("mutator", "survivor", "old"); }

/// Which regions are empty, which generation has how many, and which ones are being filled.
/// Mutators fill the heap from below and copies from above, so that old data leaves long gaps.
/// A full compaction moves everything to the bottom.
class FreeSet {
 public:
  struct Piece {
    /// Empty if there was no room.
    WordRange words;
    /// What became unusable because the request did not fit the open region.
    Words lost_tail;
  };

  explicit FreeSet(RegionTable& regions);

  RegionCount free_regions() const;
  RegionCount free_regions(Generation generation) const;
  RegionCount largest_free_run() const;
  bool is_open(Stream stream, const Region& region) const { return open_[stream] == &region; }
  Words remainder(Stream stream) const;
  RegionCount capacity(Generation generation) const;
  GenerationSnapshot snapshot(Generation generation) const;
  /// Whatever is set, each generation's capacity covers the regions that it uses.
  void set_old_capacity(RegionCount capacity) { old_capacity_ = capacity; }

  /// The most that `carve` would lose.
  Words tail_lost_by(Stream stream, Words least) const;
  Piece carve(Stream stream, Words least, Words wanted, bool may_open_region);
  /// Empty if no run of regions is long enough. The caller decides whether young may have them.
  WordRange carve_humongous(Words size);

  /// Puts an empty region to use, or as many as a humongous `size` covers.
  void occupy(Region& region, Generation generation, Words size);
  void release(Region& region);
  /// Makes a young region or humongous object old, with its share of the capacity.
  void promote(Region& region);
  /// Lets the stream go on filling this region, if it has more room than the open one.
  void offer(Stream stream, Region& region);
  /// Nothing more will be placed in the region.
  void close(const Region& region);

 private:
  /// Each longest stretch of adjacent free regions, by rising address.
  std::vector<std::span<Region>> free_runs() const;
  Region& next_free(Stream stream);
  Region& lowest_free();
  Region& highest_free();
  void set_free(RegionId id, bool free);
  void label(Region& region, Generation generation);

  RegionTable& regions_;
  std::vector<std::uint64_t> free_bits_;
  /// Then more will be asked for, and adjacent free regions are worth keeping.
  bool humongous_objects_die_ = false;
  RegionCount old_capacity_;
  EnumMap<Generation, RegionCount> in_use_;
  EnumMap<Stream, Region*> open_;
};

}  // namespace evaclab
