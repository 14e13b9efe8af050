#pragma once

#include "heap/cycle/cycle.hpp"
#include "heap/phases/compaction.hpp"

namespace evaclab {

/// Marks and compacts the whole heap. All its phases run in one pause, with no object forwarded.
/// Its evacuate phase decides the addresses; its update-refs phase moves and updates.
class FullCycle final : public Cycle {
 public:
  /// `waiting` has the sizes of the allocations that it is to make room for.
  FullCycle(Collector& owner, Trigger trigger, std::span<const Words> waiting);

 private:
  Work& prepare(Phase phase) override;
  std::optional<Phase> complete(Phase phase) override;
  void init_mark();
  void final_mark();
  void lay_out();

  RegionCount wanted_;
  bool wants_gap_ = false;
  std::optional<Compaction> compaction_;
};

}  // namespace evaclab
