#pragma once

#include <cstdint>

#include "heap/base/units.hpp"
#include "heap/object/reference.hpp"

namespace evaclab {

enum class ObjectKind : std::uint8_t { Filler, Record, RefArray, DataArray };

/// An object's first word. It says all that scanning needs, so scanning loads no descriptor.
///
///   63             28 27          8 7    6 5   2 1     0
///   | payload bytes  | references  | kind | age | state |   at home or self-forwarded
///   | the copy's Ref    |                       | state |   forwarded
class Header {
 public:
  constexpr explicit Header(HeapWord bits) : bits_(bits) {}

  static constexpr Header of(ObjectKind kind, Bytes payload, std::uint64_t references = 0) {
    return Header(payload.count() << kPayloadShift | references << kReferencesShift |
                  static_cast<HeapWord>(kind) << kKindShift);
  }
  static constexpr Header filler(Words size) {
    return of(ObjectKind::Filler, to_bytes(size - Words(1)));
  }
  static constexpr Header forwarding_to(Ref copy) {
    return Header(HeapWord{index_of(copy)} << kCopyShift | kForwarded);
  }

  constexpr HeapWord bits() const { return bits_; }
  constexpr bool is_forwarded() const { return (bits_ & kForwarded) != 0; }
  constexpr bool is_self_forwarded() const { return (bits_ & kSelfForwarded) != 0; }
  constexpr Ref copy() const { return static_cast<Ref>(bits_ >> kCopyShift); }

  // The rest needs a header that is not forwarded.
  constexpr ObjectKind kind() const { return static_cast<ObjectKind>(bits_ >> kKindShift & 3U); }
  constexpr Age age() const { return Age((bits_ & kAgeMask) >> kAgeShift); }
  constexpr Bytes payload() const { return Bytes(bits_ >> kPayloadShift); }
  constexpr Words size() const { return to_words(payload()) + Words(1); }
  constexpr std::uint64_t reference_count() const {
    return kind() == ObjectKind::RefArray ? payload().count() / sizeof(Slot)
                                          : bits_ >> kReferencesShift & kReferencesMask;
  }

  constexpr Header with_age(Age age) const {
    return Header((bits_ & ~kAgeMask) | age.count() << kAgeShift);
  }
  /// Keeps the age and the state.
  constexpr Header with_layout_of(Header other) const {
    constexpr HeapWord kKept = (HeapWord{1} << kKindShift) - 1;
    return Header((bits_ & kKept) | (other.bits_ & ~kKept));
  }
  constexpr Header self_forwarded() const { return Header(bits_ | kSelfForwarded); }
  constexpr Header at_home() const { return Header(bits_ & ~kSelfForwarded); }

 private:
  static constexpr HeapWord kForwarded = 1;
  static constexpr HeapWord kSelfForwarded = 2;
  static constexpr unsigned kAgeShift = 2;
  static constexpr HeapWord kAgeMask = kOldestAge.count() << kAgeShift;
  static constexpr unsigned kKindShift = 6;
  static constexpr unsigned kReferencesShift = 8;
  static constexpr HeapWord kReferencesMask = (1U << 20U) - 1;
  static constexpr unsigned kPayloadShift = 28;
  static constexpr unsigned kCopyShift = 32;

  HeapWord bits_;
};

}  // namespace evaclab
