#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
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

inline constexpr std::size_t kUndeclared = std::numeric_limits<std::size_t>::max();

/// The base of a managed struct whose first members are exactly `References` fields.
/// Its constructor must set every member and must not allocate. It is never destroyed.
/// `DataBytes` is what its other members would take in Java, which has no gaps between them.
/// Without it, gaps count as data, and the record may be a word larger than on a JVM.
template <std::size_t References, std::size_t DataBytes = kUndeclared>
struct Record : Object {
  static constexpr std::size_t kReferences = References;
  static constexpr std::size_t kDataBytes = DataBytes;

  // Provided, so that value-initialising a record does not zero it first.
  Record() {}
};

inline constexpr Bytes kLargestRecord = 1_KiB;

template <class T>
constexpr Bytes data_of_record() {
  return Bytes(T::kDataBytes != kUndeclared
                   ? T::kDataBytes
                   : sizeof(T) - sizeof(Object) - T::kReferences * sizeof(Slot));
}

/// Never less than the struct needs.
template <class T>
constexpr Bytes size_of_record(const ObjectLayout& layout) {
  return std::max(Bytes(sizeof(T)),
                  to_bytes(layout.record_size(T::kReferences, data_of_record<T>())));
}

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
