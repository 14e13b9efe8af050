#pragma once

#include <cstdint>

#include "heap/api/mutator.hpp"
#include "heap/base/random.hpp"

namespace evaclab::churn {

/// An object of the size that the user asked for. Its first and last elements carry a stamp.
using Payload = Array<std::uint32_t>;

inline constexpr Bytes kSmallestPayload{16};

/// Holds a payload that is kept, and links it into a graph.
struct Cell : Record<3> {
  explicit Cell(Ptr<Payload> its_payload) : payload(its_payload), stamp(its_payload->values()[0]) {}

  Field<Payload> payload;
  Field<Cell> next;
  Field<Cell> other;
  std::uint32_t stamp;
  /// For a cell of middle lifetime.
  Duration expiry{};
};

inline Bytes size_of(Ptr<Payload> payload) { return to_bytes(payload->header().size()); }

/// `size` includes the header.
inline Ptr<Payload> make_blank_payload(Mutator& mutator, Bytes size) {
  return mutator.make_array<std::uint32_t>((size.count() - sizeof(Object)) / sizeof(std::uint32_t));
}

inline Ptr<Cell> make_cell(Mutator& mutator, Bytes size, Random& random) {
  const Ptr<Payload> payload = make_blank_payload(mutator, size);
  const auto stamp = static_cast<std::uint32_t>(random.next());
  payload->values().front() = stamp;
  payload->values().back() = ~stamp;
  return mutator.make<Cell>(payload);
}

/// Returns the payload, having checked that it is whole and belongs to the cell.
inline Ptr<Payload> checked_payload(Mutator& mutator, Ptr<Cell> cell) {
  const Ptr<Payload> payload = mutator.load(cell, &Cell::payload);
  check(payload->values().front() == cell->stamp && payload->values().back() == ~cell->stamp,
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
