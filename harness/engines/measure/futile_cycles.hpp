#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "heap/base/units.hpp"

namespace evaclab {

/// Cycles of one sort, of which only long runs count.
struct CycleRuns {
  static constexpr std::uint64_t kLong = 10;

  void add(bool of_the_sort) {
    length = of_the_sort ? length + 1 : 0;
    if (length >= kLong) cycles += length == kLong ? kLong : 1;
  }

  std::uint64_t length = 0;
  std::uint64_t cycles = 0;
};

/// Cycles that a backlog of old regions started, and that collected none of them.
struct FutileMixedCycles {
  static constexpr const char* kName = "futile-mixed-cycles";
  static constexpr const char* kRemedy = "let the backlog wait for ordinary cycles";

  /// Old's free space, if there is no empty region in it.
  struct Tails {
    Bytes total;
    std::optional<Bytes> longest;
  };

  void add(bool futile, const std::optional<Tails>& old_tails);
  std::string evidence() const;

  CycleRuns runs;
  /// During the latest long run.
  std::optional<Tails> tails;
};

}  // namespace evaclab
