#include "mutators/extremem/table.hpp"

namespace evaclab::extremem {
namespace {

constexpr Duration kRebuildStep = std::chrono::microseconds(200);

}  // namespace

Table::Table(Mutator& mutator, Locking locking, std::uint64_t size)
    : locking_(locking), size_(size), current_(mutator.heap()), log_(mutator.heap()) {
  log_.store(mutator, mutator.make<Queue<Change>>());
}

ReadWriteLock::Guard Table::lock_whole(Mutator& mutator, ReadWriteLock::Access access) {
  return {mutator, whole_, locking_ == Locking::PerTable ? access : ReadWriteLock::Access::None};
}

platform::Lock Table::lock_part(Mutator& mutator, platform::Mutex& part) const {
  if (locking_ == Locking::FineGrained) return acquire(mutator, part);
  mutator.poll();
  return {};
}

void Table::replace(Mutator& mutator, std::uint64_t count, Random& random) {
  const auto writing = lock_whole(mutator, ReadWriteLock::Access::Write);
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t slot = random.below(size_);
    const Rooted entity(mutator, make_entity(mutator, random));
    if (locking_ == Locking::Phased) {
      const platform::Lock lock = acquire(mutator, log_mutex_);
      const Ptr<Change> change = mutator.make<Change>(entity, slot);
      queue::push(mutator, log_.load(mutator), change);
    } else {
      put(mutator, current(mutator), slot, entity);
    }
  }
}

Rebuilder::Rebuilder(Mutator& mutator, std::array<Table*, 2> tables, Duration interval)
    : mutator_(mutator),
      tables_(tables),
      interval_(interval),
      due_(interval),
      copy_(mutator),
      changes_(mutator) {}

void Rebuilder::step() {
  if (!copy_) begin();
  for (Duration spent{}; spent < kRebuildStep; spent += table().cost_of_put()) {
    if (put_next()) continue;
    table().publish(mutator_, copy_);
    copy_ = nullptr;
    ++rebuilds_;
    due_ += interval_;
    return;
  }
  // Leaves half of the thread's time to its customers.
  due_ += 2 * std::max(kRebuildStep, table().cost_of_put());
}

void Rebuilder::begin() {
  copy_ = table().make_version(mutator_);
  slots_copied_ = 0;
  const platform::Lock lock = acquire(mutator_, table().log_mutex_);
  changes_ = table().log_.load(mutator_);
  table().log_.store(mutator_, mutator_.make<Queue<Change>>());
}

bool Rebuilder::put_next() {
  if (slots_copied_ < table().size()) {
    const Ptr<Object> entity =
        table().entity_at(mutator_, table().current(mutator_), slots_copied_);
    table().put(mutator_, copy_, slots_copied_++, entity);
    return true;
  }
  const Ptr<Change> change = queue::pop(mutator_, changes_.get());
  if (!change) return false;
  table().put(mutator_, copy_, change->slot, mutator_.load(change, &Change::entity));
  return true;
}

}  // namespace evaclab::extremem
