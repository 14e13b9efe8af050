#pragma once

#include <memory>
#include <optional>

#include "heap/cycle/collector.hpp"

namespace evaclab {

/// A collection as a sequence of phases. Whoever drives it finishes `work()` in a concurrent phase,
/// or stops the mutators for a pause, and then calls `advance()`.
class Cycle {
 public:
  Cycle(const Cycle&) = delete;
  Cycle& operator=(const Cycle&) = delete;
  virtual ~Cycle() = default;

  bool done() const { return !phase_.has_value(); }
  Phase phase() const { return *phase_; }

  Work& work() {
    if (work_ == nullptr) {
      const platform::Lock lock = collector.space.lock();
      work_ = &prepare(phase());
    }
    return *work_;
  }

  void advance() {
    phase_ = complete(phase());
    work_ = nullptr;
    owned_work_.reset();
  }

  CycleRecord record;

 protected:
  Cycle(Collector& owner, CycleKind kind, Trigger trigger, Phase first)
      : record{.id = static_cast<CycleId>(owner.carryover.cycles_started++),
               .kind = kind,
               .trigger = std::move(trigger),
               .start = platform::now(),
               .before = owner.snapshot()},
        collector(owner),
        space(owner.space),
        phase_(first) {}

  /// The work of a concurrent phase. The space's lock is held.
  virtual Work& prepare(Phase phase) = 0;
  /// Does a pause's work, or what follows a concurrent phase's. Returns the next phase, if any.
  virtual std::optional<Phase> complete(Phase phase) = 0;

  /// Keeps the work until its phase ends.
  Work& own(std::unique_ptr<Work> work) { return *(owned_work_ = std::move(work)); }

  void record_marking(const MarkResult& result) {
    record.marked_objects = result.objects;
    record.marked = result.marked;
    record.marked_by_age = result.census;
  }

  Collector& collector;
  Space& space;

 private:
  std::optional<Phase> phase_;
  Work* work_ = nullptr;
  std::unique_ptr<Work> owned_work_;
};

}  // namespace evaclab
