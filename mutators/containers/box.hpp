#pragma once

#include <cstdint>

#include "heap/api/mutator.hpp"

namespace evaclab {

/// A number as an object, for use as a key.
struct Box : Record<0> {
  explicit Box(std::uint64_t number) : value(number) {}

  std::uint64_t value;
};

/// What maps compare and hash in place of a key object. Every key type has such an overload, which
/// must not poll, and its result has `<=>` and a `hash_of`.
inline std::uint64_t key_of(Mutator& /*mutator*/, Ptr<Box> box) { return box->value; }

}  // namespace evaclab
