#pragma once

#include <array>
#include <map>
#include <vector>

#include "heap/contract/events.hpp"

namespace evaclab {

/// Minimum mutator utilisation: the least share of any window that pauses and its own delays left
/// to any mutator. Exact, though it keeps only the last few seconds of events.
class Utilisation {
 public:
  static constexpr std::array<std::chrono::milliseconds, 10> kWindows = [] {
    using namespace std::chrono_literals;
    return std::array{1ms, 2ms, 5ms, 10ms, 20ms, 50ms, 100ms, 200ms, 500ms, 1000ms};
  }();

  /// Pauses must come in order, and so must each mutator's delays.
  void add_pause(Instant start, Instant end);
  void add_delay(MutatorId mutator, Instant start, Instant end);

  /// The share for each of `kWindows`.
  std::array<double, kWindows.size()> shares();

 private:
  struct Gap {
    Instant start;
    Instant end;
  };
  using Gaps = std::vector<Gap>;

  void digest_now_and_then(Instant now);
  void examine_all();
  void examine(const Gaps& delays);

  Gaps pauses_;
  std::map<MutatorId, Gaps> delays_;
  Instant examined_;
  std::array<Duration, kWindows.size()> most_lost_{};
};

}  // namespace evaclab
