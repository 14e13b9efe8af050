#pragma once

#include <algorithm>
#include <cstdint>

#include "heap/api/mutator.hpp"

namespace evaclab {

/// A growable array. It is kept as a ring, so that the front is as cheap to remove as the back.
template <class T>
struct Vector : Record<1, 8> {
  explicit Vector(Ptr<RefArray<T>> its_slots) : slots(its_slots) {}

  /// Its length is a power of two.
  Field<RefArray<T>> slots;
  std::uint32_t first = 0;
  std::uint32_t size = 0;
};

namespace vector {

inline constexpr std::size_t kFirstCapacity = 8;

template <class T>
Ptr<Vector<T>> make(Mutator& mutator) {
  return mutator.make<Vector<T>>(mutator.make_refs<T>(kFirstCapacity));
}

template <class T>
Ptr<T> at(Mutator& mutator, Ptr<Vector<T>> items, std::size_t index) {
  check(index < items->size, "a vector index is out of bounds");
  const Ptr<RefArray<T>> slots = mutator.load(items, &Vector<T>::slots);
  return mutator.load(slots, (items->first + index) & (slots->length() - 1));
}

template <class T>
void set(Mutator& mutator, Ptr<Vector<T>> items, std::size_t index,
         std::type_identity_t<Ptr<T>> item) {
  check(index < items->size, "a vector index is out of bounds");
  const Ptr<RefArray<T>> slots = mutator.load(items, &Vector<T>::slots);
  mutator.store(slots, (items->first + index) & (slots->length() - 1), item);
}

template <class T>
void grow(Mutator& mutator, const Rooted<Vector<T>>& items) {
  const std::size_t size = items->size;
  const std::size_t first = items->first;
  const Rooted larger(mutator, mutator.make_refs<T>(2 * size));
  const Rooted full(mutator, mutator.load(items, &Vector<T>::slots));
  mutator.copy(full, first, larger, 0, size - first);
  mutator.copy(full, 0, larger, size - first, first);
  mutator.store(items, &Vector<T>::slots, larger);
  items->first = 0;
}

/// May poll.
template <class T>
void push_back(Mutator& mutator, const Rooted<Vector<T>>& items,
               std::type_identity_t<Ptr<T>> item) {
  const Rooted added(mutator, item);
  mutator.poll();
  if (items->size == mutator.load(items, &Vector<T>::slots)->length()) grow(mutator, items);
  const std::size_t last = items->size++;
  set(mutator, items.get(), last, added);
}

template <class T>
Ptr<T> pop_front(Mutator& mutator, Ptr<Vector<T>> items) {
  const Ptr<T> front = at(mutator, items, 0);
  set(mutator, items, 0, nullptr);
  const std::size_t capacity = mutator.load(items, &Vector<T>::slots)->length();
  items->first = static_cast<std::uint32_t>((items->first + 1) & (capacity - 1));
  --items->size;
  return front;
}

/// Removes `item`, if it is there, by moving the front into its place.
template <class T>
bool erase(Mutator& mutator, Ptr<Vector<T>> items, Ptr<T> item) {
  for (std::size_t index = 0; index < items->size; ++index) {
    if (at(mutator, items, index) != item) continue;
    set(mutator, items, index, at(mutator, items, 0));
    pop_front(mutator, items);
    return true;
  }
  return false;
}

/// Polls. `visit` may allocate, but must not change the vector.
template <class T, class Visit>
void for_each(Mutator& mutator, Ptr<Vector<T>> items, Visit visit) {
  const Rooted all(mutator, items);
  for (std::size_t index = 0; index < all->size; ++index) {
    mutator.poll();
    visit(at(mutator, all.get(), index));
  }
}

}  // namespace vector
}  // namespace evaclab
