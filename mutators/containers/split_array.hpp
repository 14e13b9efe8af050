#pragma once

#include <algorithm>
#include <cstdint>

#include "heap/api/mutator.hpp"

namespace evaclab {

/// An array of fixed length, kept as a tree of pieces so that no object in it need be humongous.
/// `Piece` is a `RefArray` or an `Array`.
template <class Piece>
struct SplitArray : Record<1, 16> {
  SplitArray(Ptr<Object> its_root, std::uint64_t its_span, std::uint64_t its_piece_length)
      : root(its_root), span(its_span), piece_length(its_piece_length) {}

  Field<Object> root;
  /// The elements that each slot of the root covers; one if the root is the only piece.
  std::uint64_t span;
  std::uint64_t piece_length;
};

namespace split_array {
namespace detail {

template <class T>
Ptr<Object> make_piece(Mutator& mutator, std::size_t length, const RefArray<T>* /*tag*/) {
  return mutator.make_refs<T>(length);
}

template <class V>
Ptr<Object> make_piece(Mutator& mutator, std::size_t length, const Array<V>* /*tag*/) {
  return mutator.make_array<V>(length);
}

template <class Piece>
Ptr<Object> make_level(Mutator& mutator, std::size_t length, std::size_t span,
                       std::size_t piece_length) {
  if (span == 1) return make_piece(mutator, length, static_cast<const Piece*>(nullptr));
  const Rooted level(mutator, mutator.make_refs<Object>((length + span - 1) / span));
  for (std::size_t slot = 0; slot * span < length; ++slot) {
    mutator.store(level, slot,
                  make_level<Piece>(mutator, std::min(span, length - slot * span),
                                    span / piece_length, piece_length));
  }
  return level.get();
}

/// Returns the piece that holds `index`, which becomes the position within it.
template <class Piece>
Ptr<Piece> piece_with(Mutator& mutator, Ptr<SplitArray<Piece>> array, std::size_t& index) {
  Ptr<Object> level = mutator.load(array, &SplitArray<Piece>::root);
  for (std::size_t span = array->span; span > 1; span /= array->piece_length) {
    level = mutator.load(level.as<RefArray<Object>>(), index / span);
    index %= span;
  }
  return level.as<Piece>();
}

}  // namespace detail

/// `piece_length` is at least two, or zero for one flat piece.
template <class Piece>
Ptr<SplitArray<Piece>> make(Mutator& mutator, std::size_t length, std::size_t piece_length) {
  check(piece_length != 1, "an array cannot be split into pieces of one element");
  std::size_t span = 1;
  while (piece_length != 0 && span * piece_length < length) span *= piece_length;
  return mutator.make<SplitArray<Piece>>(
      detail::make_level<Piece>(mutator, length, span, piece_length), span, piece_length);
}

template <class T>
Ptr<T> at(Mutator& mutator, Ptr<SplitArray<RefArray<T>>> array, std::size_t index) {
  const auto piece = detail::piece_with(mutator, array, index);
  return mutator.load(piece, index);
}

template <class T>
void set(Mutator& mutator, Ptr<SplitArray<RefArray<T>>> array, std::size_t index,
         std::type_identity_t<Ptr<T>> item) {
  const auto piece = detail::piece_with(mutator, array, index);
  mutator.store(piece, index, item);
}

/// Valid until the next poll.
template <class V>
V& at(Mutator& mutator, Ptr<SplitArray<Array<V>>> array, std::size_t index) {
  const auto piece = detail::piece_with(mutator, array, index);
  check(index < piece->length(), "an array index is out of bounds");
  return piece->values()[index];
}

}  // namespace split_array
}  // namespace evaclab
