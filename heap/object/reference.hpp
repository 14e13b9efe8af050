#pragma once

#include <compare>
#include <cstdint>

#include "heap/base/units.hpp"
#include "heap/platform/platform.hpp"

namespace evaclab {

using HeapWord = std::uint64_t;

/// A word's offset from the base of the heap. The base is aligned to 32 GiB, so compressing an
/// address needs no base, and null needs no test in either direction.
enum class Ref : std::uint32_t { Null = 0 };

inline Ref compress(const void* address) {
  return static_cast<Ref>(reinterpret_cast<std::uintptr_t>(address) / sizeof(HeapWord));
}
constexpr std::uint32_t index_of(Ref ref) { return static_cast<std::uint32_t>(ref); }

/// A reference field or array element.
class Slot {
 public:
  Slot() = default;
  explicit Slot(Ref value) : value_(value) {}
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;

  // Acquire and release: whoever sees a reference also sees the object behind it initialised.
  Ref load() const { return atomic().load(std::memory_order_acquire); }
  void store(Ref value) { atomic().store(value, std::memory_order_release); }
  bool replace(Ref expected, Ref value) {
    return atomic().compare_exchange_strong(expected, value);
  }

 private:
  platform::AtomicRef<Ref> atomic() const { return platform::AtomicRef<Ref>(value_); }

  mutable Ref value_;
};

/// A slot's offset from the base of the heap, in slots.
inline std::uint64_t slot_index(const Slot* slot) {
  return reinterpret_cast<std::uintptr_t>(slot) / sizeof(Slot) % (std::uint64_t{1} << 33U);
}

}  // namespace evaclab
