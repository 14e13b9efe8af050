#include "heap/api/mutator.hpp"

#include <fmt/core.h>

#include "heap/api/heap.hpp"
#include "heap/api/parked.hpp"
#include "heap/base/sabotage.hpp"
#include "heap/cycle/allocator.hpp"

namespace evaclab {
namespace {

/// A larger array that does not fit the TLAB is placed beside it, so that little is wasted.
constexpr Words kLargestRefillingArray = to_words(2_KiB);
/// How much is cleared or copied between two polls.
constexpr Words kWordsPerSlice = to_words(64_KiB);
constexpr std::size_t kSlotsPerSlice = 1024;

[[noreturn]] void throw_out_of_memory(const Heap& heap, Words size) {
  throw OutOfMemory(fmt::format("no room for an object of {} bytes {}", to_bytes(size).count(),
                                heap.settings().mode == Mode::None
                                    ? "in a heap that is never collected"
                                    : "even after a full collection"));
}

}  // namespace

Mutator::Mutator(Heap& heap, std::string name)
    : FastState(heap.collector().space.regions.map()),
      heap_(heap),
      thread_(std::make_unique<MutatorThread>(*this, std::move(name))),
      moulds_(heap.settings().layout) {
  heap_.collector().world.attach(*thread_);
}

Mutator::~Mutator() {
  Collector& collector = heap_.collector();
  thread_->retire_tlab();
  collector.flush_overwritten(*thread_);
  {
    const platform::Lock lock = collector.space.lock();
    collector.evacuator.settle(thread_->copying);
  }
  collector.world.detach(*thread_);
}

MutatorId Mutator::id() const { return thread_->id; }

Bytes Mutator::allocated() const { return thread_->allocated(); }

void Mutator::collect() {
  const Parked parked(*this);
  Errand errand{.kind = Errand::Kind::Collection};
  heap_.collector().requests.submit(errand);
}

void Mutator::poll_slowly() { Allocator(heap_.collector(), *thread_).poll(); }

void Mutator::make_room(Words size) {
  if (!Allocator(heap_.collector(), *thread_).make_room(size)) throw_out_of_memory(heap_, size);
}

Object* Mutator::make_zeroed_slowly(Mould mould, std::size_t length, Bytes element) {
  if (length > kLargestHeap.count() / element.count()) {
    throw OutOfMemory(fmt::format("an array of {} elements is larger than any heap", length));
  }
  const Words size = to_words(mould.size);
  if (size <= kLargestRefillingArray) {
    make_room(size);
    return bump_zeroed(mould);
  }

  if (!Allocator(heap_.collector(), *thread_).allocate_object(size)) {
    throw_out_of_memory(heap_, size);
  }
  // Until it is cleared it passes for plain data, which a pause may move but will not scan.
  const Words longest_slice = platform::scaled_down(kWordsPerSlice, Words(64));
  for (Words cleared(1); cleared < size; cleared += longest_slice) {
    const Words slice = std::min(longest_slice, size - cleared);
    platform::charge(Cost::WordAllocated, slice.count());
    platform::touch_new(thread_->pending->address() + cleared.count(), to_bytes(slice));
    std::memset(thread_->pending->address() + cleared.count(), 0, to_bytes(slice).count());
    poll();
  }
  platform::charge(Cost::Allocation);
  Object* const array = std::exchange(thread_->pending, nullptr);
  array->change_header(
      [&](Header placeholder) { return placeholder.with_layout_of(mould.header); });
  return array;
}

Ref Mutator::heal(Slot& slot, Ref value) {
  if (sabotaged(Protection::LoadBarrier)) return value;
  platform::charge(Cost::SlotHealed);
  const Ref copy = heap_.collector().evacuator.evacuate(value, thread_->copying);
  // If this fails, the slot has been healed or given something newer.
  if (copy != value) slot.replace(value, copy);
  return copy;
}

inline void Mutator::log_overwritten(Ref value) {
  platform::charge(Cost::SlotLogged);
  *overwritten_top++ = value;
  if (overwritten_top == overwritten_end) [[unlikely]] {
    heap_.collector().flush_overwritten(*thread_);
  }
}

void Mutator::write_while_marking(Slot& slot, Object* value) {
  const Ref overwritten = slot.load();
  slot.store(compress(value));
  remember_if_old_to_young(slot, value);
  log_overwritten(overwritten);
}

void Mutator::remember(Slot& slot) {
  if (sabotaged(Protection::RememberedInsert)) return;
  platform::charge(Cost::SlotRemembered);
  heap_.collector().space.remembered.current().insert(slot);
}

bool Mutator::replace(Slot& slot, Ref expected, Ref value) {
  // Reading heals the slot, and nobody stores an old copy, so a stale twin of `expected` cannot
  // make the exchange fail.
  if (compress(read(slot)) != expected) return false;
  platform::charge(Cost::Store);
  if (!slot.replace(expected, value)) return false;
  if (barriers.marking) log_overwritten(expected);
  remember_if_old_to_young(slot, regions.object(value));
  return true;
}

void Mutator::copy_slots(Ptr<Object> from, std::size_t from_index, Ptr<Object> to,
                         std::size_t to_index, std::size_t count) {
  const Rooted source(*this, from);
  const Rooted target(*this, to);
  const auto slots_of = [count](const Rooted<Object>& array, std::size_t first) {
    const std::span<Slot> slots = array->slots(array->header());
    check(first <= slots.size() && count <= slots.size() - first, "a copy is out of bounds");
    return slots.subspan(first, count);
  };
  const bool backwards = from == to && to_index > from_index;
  std::size_t copied = 0;
  do {
    const std::span<Slot> from_slots = slots_of(source, from_index);
    const std::span<Slot> to_slots = slots_of(target, to_index);
    for (const std::size_t end = std::min(count, copied + kSlotsPerSlice); copied < end; ++copied) {
      const std::size_t index = backwards ? count - 1 - copied : copied;
      write(to_slots[index], read(from_slots[index]));
    }
    poll();
  } while (copied < count);
}

Parked::Parked(Mutator& mutator) : mutator_(mutator) {
  EpochStamp::advance(mutator.epoch);
  mutator.heap().collector().world.park(*mutator.thread_, Activity::Parked);
}

Parked::~Parked() { mutator_.heap().collector().world.unpark(*mutator_.thread_); }

}  // namespace evaclab
