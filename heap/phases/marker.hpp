#pragma once

#include <memory>
#include <vector>

#include "heap/phases/mark_queue.hpp"
#include "heap/phases/work.hpp"
#include "heap/space/space.hpp"

namespace evaclab {

enum class MarkScope { Young, Old, Global };

constexpr bool covers(MarkScope scope, Generation generation) {
  return scope == MarkScope::Global || (scope == MarkScope::Old) == (generation == Generation::Old);
}

struct MarkResult {
  std::uint64_t objects = 0;
  EnumMap<Generation, Bytes> marked;
  Census census;
  /// Young words handed out since marking began, which count as live without a mark.
  Words allocated;
};

/// Snapshot-at-the-beginning marking. `begin`, `finish` and `abandon` need a pause and the lock.
class Marker final : public Work {
 public:
  explicit Marker(Space& space);
  ~Marker() override;

  /// The scope's mark bits must be clear. If `old_marker` has begun too, the edges from young to
  /// old that this marking finds become its roots.
  void begin(MarkScope scope, Marker* old_marker = nullptr);
  bool is_active() const { return active_; }
  /// Sets `live` for the regions in scope.
  MarkResult finish();
  void abandon();

  /// Queues those of the references that this marking still has to reach. Any thread may call it.
  void offer(std::span<const Ref> references);

  std::optional<Bytes> step(CopyContext& context) override;
  bool has_unclaimed() const override { return !queue_.empty(); }

 private:
  struct Scratch;
  class Tracer;

  std::unique_ptr<Scratch> borrow_scratch();

  Space& space_;
  MarkScope scope_ = MarkScope::Young;
  bool active_ = false;
  Marker* old_marker_ = nullptr;
  /// By region: references below it need marking. Null for regions outside the scope.
  std::vector<Ref> limits_;
  /// By region: where its objects' ages start in a scratch's census.
  std::vector<std::uint8_t> cohort_offsets_;
  MarkQueue queue_;

  platform::Mutex scratch_mutex_;
  /// As many as have been in use at once, not one for every thread that ever assisted.
  std::vector<std::unique_ptr<Scratch>> idle_scratch_;
};

}  // namespace evaclab
