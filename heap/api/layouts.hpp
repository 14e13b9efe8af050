#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "heap/api/ptr.hpp"

namespace evaclab {

/// A reference inside a record. After construction only a `Mutator` reads or writes it.
template <class T>
class Field {
 public:
  Field() : slot_(Ref::Null) {}
  explicit Field(Ptr<T> value) : slot_(value.ref()) {}

 private:
  friend class Mutator;
  Slot slot_;
};

/// The base of a managed struct whose first members are exactly `References` fields.
/// Its constructor must set every member and must not allocate. It is never destroyed.
template <std::size_t References>
struct Record : Object {
  static constexpr std::size_t kReferences = References;

  // Provided, so that value-initialising a record does not zero it first.
  Record() {}
};

inline constexpr Bytes kLargestRecord = 1_KiB;

template <class T>
struct RefArray : Object {
  using Element = T;

  std::size_t length() const { return header().payload().count() / sizeof(Slot); }
};

/// An array of plain values.
template <class Value>
struct Array : Object {
  static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) <= alignof(Object));

  std::size_t length() const { return header().payload().count() / sizeof(Value); }
  /// Valid until the next poll.
  std::span<Value> values() { return {reinterpret_cast<Value*>(address() + 1), length()}; }
};

}  // namespace evaclab
