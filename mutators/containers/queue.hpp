#pragma once

#include <cstdint>

#include "heap/api/mutator.hpp"

namespace evaclab {

/// A FIFO linked through its items' `Field<T> next`. Items that also have a `Field<T> previous` can
/// leave from the middle. Only `for_each` polls.
template <class T>
struct Queue : Record<2> {
  Field<T> head;
  Field<T> tail;
  std::uint64_t size = 0;
};

namespace queue {

template <class T>
concept DoublyLinked = requires { &T::previous; };

namespace detail {

/// Makes neighbours of two items. Null stands for either end of the queue.
template <class T>
void join(Mutator& mutator, Ptr<Queue<T>> items, Ptr<T> first, Ptr<T> second) {
  if (first) {
    mutator.store(first, &T::next, second);
  } else {
    mutator.store(items, &Queue<T>::head, second);
  }
  if (!second) {
    mutator.store(items, &Queue<T>::tail, first);
  } else if constexpr (DoublyLinked<T>) {
    mutator.store(second, &T::previous, first);
  }
}

}  // namespace detail

/// Null if the queue is empty.
template <class T>
Ptr<T> front(Mutator& mutator, Ptr<Queue<T>> items) {
  return mutator.load(items, &Queue<T>::head);
}

/// At the front if `previous` is null.
template <class T>
void insert_after(Mutator& mutator, Ptr<Queue<T>> items, Ptr<T> previous, Ptr<T> item) {
  const Ptr<T> next = previous ? mutator.load(previous, &T::next) : front(mutator, items);
  detail::join(mutator, items, previous, item);
  detail::join(mutator, items, item, next);
  ++items->size;
}

template <class T>
void push(Mutator& mutator, Ptr<Queue<T>> items, std::type_identity_t<Ptr<T>> item) {
  insert_after(mutator, items, mutator.load(items, &Queue<T>::tail), item);
}

/// Clears the item's links, or an old item would keep its young neighbours alive.
template <class T>
void unlink(Mutator& mutator, Ptr<Queue<T>> items, Ptr<T> previous, Ptr<T> item) {
  detail::join(mutator, items, previous, mutator.load(item, &T::next));
  if constexpr (DoublyLinked<T>) mutator.store(item, &T::previous, nullptr);
  mutator.store(item, &T::next, nullptr);
  --items->size;
}

/// Null if the queue is empty.
template <class T>
Ptr<T> pop(Mutator& mutator, Ptr<Queue<T>> items) {
  const Ptr<T> item = front(mutator, items);
  if (item) unlink(mutator, items, Ptr<T>(), item);
  return item;
}

/// Does nothing if the item has already left.
template <DoublyLinked T>
void erase(Mutator& mutator, Ptr<Queue<T>> items, Ptr<T> item) {
  const Ptr<T> previous = mutator.load(item, &T::previous);
  if (previous || front(mutator, items) == item) unlink(mutator, items, previous, item);
}

/// Polls. `visit` may allocate, but must not change the queue.
template <class T, class Visit>
void for_each(Mutator& mutator, Ptr<Queue<T>> items, const Visit& visit) {
  for (Rooted item(mutator, front(mutator, items)); item; item = mutator.load(item, &T::next)) {
    mutator.poll();
    visit(item.get());
  }
}

}  // namespace queue
}  // namespace evaclab
