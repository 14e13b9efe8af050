#pragma once

#include <algorithm>
#include <cstdint>

#include "heap/api/mutator.hpp"
#include "heap/base/random.hpp"

namespace evaclab::churn {

/// An object of the size that the user asked for. Its first and last elements carry a stamp.
using Payload = Array<std::uint32_t>;

inline constexpr Bytes kSmallestPayload{16};

/// Holds a payload that is kept, and links it into a graph. The twin's cells have links or an
/// expiry, and so take 32 bytes under either of the JVM's headers.
struct Cell : Record<3, 8> {
  explicit Cell(Ptr<Payload> its_payload) : payload(its_payload), stamp(its_payload->values()[0]) {}

  Field<Payload> payload;
  Field<Cell> next;
  Field<Cell> other;
  std::uint32_t stamp;
  /// For a cell of middle lifetime.
  Duration expiry{};
};

/// As in the twin, whose arrays are as long under compact headers as under standard ones.
inline Bytes header_of_payload(const Mutator& mutator) {
  return to_bytes(to_words(mutator.layout().array_header));
}

/// The size that was asked for.
inline Bytes size_of(const Mutator& mutator, Ptr<Payload> payload) {
  return header_of_payload(mutator) + kWordSize * (payload->length() / 2);
}

/// `size` includes the header.
inline Ptr<Payload> make_blank_payload(Mutator& mutator, Bytes size, std::size_t shortest = 0) {
  const std::size_t length = (size - header_of_payload(mutator)).count() / sizeof(std::uint32_t);
  return mutator.make_array<std::uint32_t>(std::max(length, shortest));
}

inline Ptr<Cell> make_cell(Mutator& mutator, Bytes size, Random& random) {
  // The smallest needs room for a stamp, which a JVM's header does not leave.
  const Ptr<Payload> payload = make_blank_payload(mutator, size, 1);
  const auto stamp = static_cast<std::uint32_t>(random.next());
  payload->values().back() = ~stamp;
  payload->values().front() = stamp;
  return mutator.make<Cell>(payload);
}

/// Returns the payload, having checked that it is whole and belongs to the cell.
inline Ptr<Payload> checked_payload(Mutator& mutator, Ptr<Cell> cell) {
  const Ptr<Payload> payload = mutator.load(cell, &Cell::payload);
  const std::span<std::uint32_t> values = payload->values();
  check(values.front() == cell->stamp && (payload->length() == 1 || values.back() == ~cell->stamp),
        "churn: an object does not bear its cell's stamp");
  return payload;
}

/// Sizes in whole words, uniform in a range. Every second one mirrors the one before, so that even
/// a few have the right mean.
class SizeRange {
 public:
  SizeRange(Bytes least, Bytes most) : least_(to_words(least)), most_(to_words(most)) {}

  Bytes mean() const { return to_bytes(least_ + most_) / 2; }
  Bytes mean_with_cell() const { return mean() + Bytes(sizeof(Cell)); }

  Bytes draw(Random& random) {
    mirrored_ = !mirrored_;
    last_ =
        mirrored_ ? least_ + most_ - last_ : Words(random.between(least_.count(), most_.count()));
    return to_bytes(last_);
  }

 private:
  Words least_;
  Words most_;
  Words last_;
  bool mirrored_ = true;
};

}  // namespace evaclab::churn
