#pragma once

#include <array>
#include <cstddef>

namespace evaclab {

/// Holds items back while the memory that they lead to is fetched, so that many cache misses are
/// in flight at once. The caller prefetches.
template <class Item>
class PrefetchRing {
 public:
  static constexpr std::size_t kCapacity = 32;

  bool empty() const { return pushed_ == popped_; }
  bool full() const { return pushed_ - popped_ == kCapacity; }
  void push(Item item) { items_[pushed_++ % kCapacity] = item; }
  Item pop() { return items_[popped_++ % kCapacity]; }

  /// Pushes, first visiting the oldest item if there is no room.
  template <class Visit>
  [[gnu::always_inline]] void pass(Item item, Visit&& visit) {
    if (full()) visit(pop());
    push(item);
  }
  template <class Visit>
  void drain(Visit&& visit) {
    while (!empty()) visit(pop());
  }

 private:
  std::array<Item, kCapacity> items_;
  std::size_t pushed_ = 0;
  std::size_t popped_ = 0;
};

}  // namespace evaclab
