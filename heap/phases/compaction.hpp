#pragma once

#include <memory>
#include <vector>

#include "heap/phases/sliding_table.hpp"
#include "heap/phases/work.hpp"
#include "heap/space/space.hpp"

namespace evaclab {

/// A sliding compaction of the whole heap, after a global marking, with mutators stopped.
/// Regions are dealt out to lanes, and each lane slides its objects towards its own first regions,
/// so lanes need not wait for each other. Call the functions in the order given.
class Compaction {
 public:
  Compaction(Space& space, unsigned workers, Age tenuring_threshold);

  /// Decides where each object goes.
  std::unique_ptr<Work> plan();
  RegionCount survivors() const;
  RegionCount old_survivors() const;
  /// Makes old the regions with the most old data, and then those with the most of tenuring age.
  /// Returns the young bytes among them.
  Bytes tenure(RegionCount regions);
  /// If no gap is that long, plans to move whole regions down as well, humongous ones included.
  /// Returns whether a humongous object will move.
  bool make_gap(RegionCount length);

  /// Where an object ends up.
  Ref forward(Ref ref) const;
  /// Moves the objects, updates their slots and rebuilds the remembered set.
  std::unique_ptr<Work> move();
  /// Closes the gaps and describes the new heap to the free set.
  void finish();

 private:
  struct Lane {
    std::vector<Region*> regions;
    std::vector<Region*> humongous;
  };
  /// What a region, or a humongous object that starts in it, holds afterwards.
  struct Outcome {
    Words size() const { return from[Generation::Young] + from[Generation::Old]; }

    EnumMap<Generation, Words> from;
    /// The part of young's that has reached the tenuring threshold.
    Words of_age;
    Generation generation = Generation::Young;
    /// How far closing the gaps moves it down.
    Words shift;
  };

  std::unique_ptr<Work> for_each_lane(void (Compaction::*process)(Lane&));
  void plan_lane(Lane& lane);
  void move_lane(Lane& lane);
  Outcome& outcome_at(Ref ref) { return outcomes_[index_of(map_.region_of(ref))]; }
  /// The object's size if it is young and has reached the threshold, or else nothing.
  Words size_if_of_age(Ref ref, const Region& region) const;
  RegionCount length_of(const Outcome& outcome) const;

  Space& space_;
  RegionMap map_;
  Age tenuring_threshold_;
  SlidingTable table_;
  std::vector<Lane> lanes_;
  /// By region.
  std::vector<Outcome> outcomes_;
};

}  // namespace evaclab
