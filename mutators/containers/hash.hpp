#pragma once

#include <cstdint>
#include <string_view>

#include "heap/base/random.hpp"

namespace evaclab {

constexpr std::uint64_t hash_of(std::uint64_t number) { return scramble(number); }

/// The same with every compiler and library, unlike `std::hash`.
constexpr std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = text.size();
  for (const char letter : text) hash = hash * 31 + static_cast<unsigned char>(letter);
  return scramble(hash);
}

}  // namespace evaclab
