#pragma once

#include <span>

#include "heap/object/header.hpp"
#include "heap/object/reference.hpp"

namespace evaclab {

/// The start of everything in the heap: a header, then references, then data.
class Object {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  static Object* at(HeapWord* address) { return reinterpret_cast<Object*>(address); }
  HeapWord* address() { return &header_; }

  // Acquire: pairs with `replace_header`, so that a copy is complete before it is found.
  Header header() const { return Header(atomic().load(std::memory_order_acquire)); }
  /// For an object that no other thread can reach yet.
  void set_header(Header header) { header_ = header.bits(); }
  /// On failure, `expected` becomes the header that was there.
  bool replace_header(Header& expected, Header desired) {
    HeapWord bits = expected.bits();
    const bool replaced = atomic().compare_exchange_strong(bits, desired.bits());
    expected = Header(bits);
    return replaced;
  }
  template <class Change>
  void change_header(Change change) {
    for (Header seen = header(); !replace_header(seen, change(seen));) {
    }
  }

  /// Fetches the header and the first slots, which may lie in the next cache line.
  [[gnu::always_inline]] void prefetch() {
    __builtin_prefetch(address());
    __builtin_prefetch(address() + 1);
  }

  std::span<Slot> slots(Header header) {
    return {reinterpret_cast<Slot*>(address() + 1), header.reference_count()};
  }

 private:
  platform::AtomicRef<HeapWord> atomic() const { return platform::AtomicRef<HeapWord>(header_); }

  mutable HeapWord header_;
};

/// Keeps a region walkable across a gap.
inline void fill(HeapWord* start, Words size) {
  if (!size.is_zero()) Object::at(start)->set_header(Header::filler(size));
}

inline Words distance(const HeapWord* from, const HeapWord* to) {
  return Words(static_cast<std::uint64_t>(to - from));
}

}  // namespace evaclab
