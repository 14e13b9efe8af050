#pragma once

#include <bit>
#include <cstdint>

#include "heap/platform/platform.hpp"

namespace evaclab {

/// Bits that many threads share, in memory owned elsewhere.
/// Relaxed throughout: a bit publishes nothing, and the end of a phase orders it with later
/// readers.
class BitView {
 public:
  static constexpr std::uint64_t kBitsPerWord = 64;

  BitView() = default;
  explicit BitView(std::uint64_t* words) : words_(words) {}

  bool test(std::uint64_t bit) const {
    return (word(bit / kBitsPerWord) >> bit % kBitsPerWord & 1U) != 0;
  }

  /// Returns whether this call changed the bit.
  bool set(std::uint64_t bit) const {
    const std::uint64_t mask = std::uint64_t{1} << bit % kBitsPerWord;
    return !test(bit) &&
           (atomic(bit / kBitsPerWord).fetch_or(mask, std::memory_order_relaxed) & mask) == 0;
  }
  void clear(std::uint64_t bit) const {
    atomic(bit / kBitsPerWord)
        .fetch_and(~(std::uint64_t{1} << bit % kBitsPerWord), std::memory_order_relaxed);
  }

  std::uint64_t word(std::uint64_t index) const {
    return atomic(index).load(std::memory_order_relaxed);
  }
  /// Clears whole words: `begin` must start one, and `end` is rounded up.
  void clear_words(std::uint64_t begin, std::uint64_t end) const {
    for (std::uint64_t first = begin; first < end; first += kBitsPerWord) {
      atomic(first / kBitsPerWord).store(0, std::memory_order_relaxed);
    }
  }
  // Inlined early, or GCC takes it for a call without effect and drops it.
  [[gnu::always_inline]] void prefetch(std::uint64_t bit) const {
    __builtin_prefetch(words_ + bit / kBitsPerWord);
  }

  /// Visits the set bits of [begin, end) in rising order.
  template <class Visit>
  void for_each(std::uint64_t begin, std::uint64_t end, Visit&& visit) const {
    for (std::uint64_t first = begin - begin % kBitsPerWord; first < end; first += kBitsPerWord) {
      std::uint64_t bits = word(first / kBitsPerWord);
      if (first < begin) bits &= ~std::uint64_t{0} << (begin - first);
      if (end - first < kBitsPerWord) bits &= (std::uint64_t{1} << (end - first)) - 1;
      for (; bits != 0; bits &= bits - 1) {
        visit(first + static_cast<std::uint64_t>(std::countr_zero(bits)));
      }
    }
  }

 private:
  platform::AtomicRef<std::uint64_t> atomic(std::uint64_t index) const {
    return platform::AtomicRef<std::uint64_t>(words_[index]);
  }

  std::uint64_t* words_ = nullptr;
};

}  // namespace evaclab
