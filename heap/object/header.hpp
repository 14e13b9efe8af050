#pragma once

#include <cstdint>

#include "heap/base/object_layout.hpp"
#include "heap/base/units.hpp"
#include "heap/object/reference.hpp"

namespace evaclab {

enum class ObjectKind : std::uint8_t { Filler, Record, RefArray, DataArray };

/// An object's first word. It says all that scanning needs, so scanning loads no descriptor.
///
///   63            28   24    23     16 15         8 7    6 5   2 1     0
///   | payload bytes | wide  | padding | references | kind | age | state |   not forwarded
///   | the copy's Ref  |                                         | state |   forwarded
///
/// An array's payload is its elements. It is followed by `padding` bytes and, if it is `wide`, by
/// as many again as it has. A record's payload includes its padding.
class Header {
 public:
  constexpr explicit Header(HeapWord bits) : bits_(bits) {}

  static constexpr Header of(ObjectKind kind, Bytes payload, std::uint64_t references = 0) {
    return Header(payload.count() << kPayloadShift | references << kReferencesShift |
                  static_cast<HeapWord>(kind) << kKindShift);
  }
  /// Of length zero.
  static constexpr Header of_array(ObjectKind kind, const ObjectLayout& layout) {
    const bool wide = kind == ObjectKind::RefArray && layout.reference > Bytes(sizeof(Slot));
    return Header(of(kind, Bytes()).bits_ | HeapWord{wide} << kWideShift |
                  (layout.array_header - kWordSize).count() << kPaddingShift);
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
  constexpr Words size() const {
    return to_words(kWordSize + Bytes(payload().count() << (bits_ >> kWideShift & 1U)) +
                    Bytes(bits_ >> kPaddingShift & kByteMask));
  }
  constexpr std::uint64_t reference_count() const {
    return kind() == ObjectKind::RefArray ? payload().count() / sizeof(Slot)
                                          : bits_ >> kReferencesShift & kByteMask;
  }

  constexpr Header with_age(Age age) const {
    return Header((bits_ & ~kAgeMask) | age.count() << kAgeShift);
  }
  /// For a header that has none yet.
  constexpr Header with_payload(Bytes payload) const {
    return Header(bits_ | payload.count() << kPayloadShift);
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
  static constexpr unsigned kPaddingShift = 16;
  static constexpr unsigned kWideShift = 24;
  static constexpr HeapWord kByteMask = 0xff;
  static constexpr unsigned kPayloadShift = 28;
  static constexpr unsigned kCopyShift = 32;

  HeapWord bits_;
};

}  // namespace evaclab
