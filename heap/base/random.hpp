#pragma once

#include <cstdint>

namespace evaclab {

/// The upper and lower halves of a 128-bit product.
struct WideProduct {
  std::uint64_t high;
  std::uint64_t low;
};

constexpr WideProduct multiply_wide(std::uint64_t a, std::uint64_t b) {
  const auto product = static_cast<__uint128_t>(a) * b;
  return {static_cast<std::uint64_t>(product >> 64U), static_cast<std::uint64_t>(product)};
}

/// SplitMix64's output function: every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15U;

/// Adds a value to an order-sensitive digest; also derives a seed for a separate stream.
constexpr std::uint64_t fold(std::uint64_t digest, std::uint64_t value) {
  return scramble(digest + kGoldenGamma) ^ (value * kGoldenGamma);
}

/// SplitMix64. Library distributions differ between implementations, which would break replay.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  constexpr std::uint64_t next() { return scramble(state_ += kGoldenGamma); }
  /// Uniform in [0, bound).
  constexpr std::uint64_t below(std::uint64_t bound) { return multiply_wide(next(), bound).high; }
  /// Uniform in [low, high].
  constexpr std::uint64_t between(std::uint64_t low, std::uint64_t high) {
    return low + below(high - low + 1);
  }
  /// Uniform in [0, 1).
  constexpr double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  constexpr bool chance(double probability) { return fraction() < probability; }

 private:
  std::uint64_t state_;
};

}  // namespace evaclab
