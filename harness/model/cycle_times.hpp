#pragma once

#include <optional>

#include "harness/model/named.hpp"
#include "heap/contract/snapshots.hpp"

namespace evaclab {

/// The part of a saved cycle record that says where its time went, from any engine.
struct CycleTimes {
  CycleKind kind{};
  bool measured = false;
  bool degenerated = false;
  bool abandoned = false;
  std::optional<Duration> start;
  std::optional<Duration> end;
  Named<Duration> phases;
  std::optional<Bytes> evacuated;
  /// Of a simulated collector.
  Named<std::uint64_t> work;
};

}  // namespace evaclab
