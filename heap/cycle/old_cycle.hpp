#pragma once

#include "heap/cycle/cycle.hpp"

namespace evaclab {

/// The rest of the old marking that a young cycle started. Young cycles may run whenever it is in
/// its mark phase. It frees dead regions and leaves candidates for mixed cycles.
class OldCycle final : public Cycle {
 public:
  OldCycle(Collector& owner, const CycleRecord& starter);

  /// Each time that it gets the workers.
  void resume();

 private:
  Work& prepare(Phase phase) override;
  std::optional<Phase> complete(Phase phase) override;
  void final_mark();

  /// At the same snapshot as the old objects.
  Bytes young_live_;
  std::optional<Bytes> inherited_allowance_;
};

}  // namespace evaclab
