#pragma once

#include <string_view>

#include "heap/contract/snapshots.hpp"

namespace evaclab {

enum class Forwarding {
  /// No collection set exists.
  None,
  /// Every object in it has moved or forwards to itself; only heap slots may still refer to one
  /// that moved.
  Evacuated,
  /// Nothing refers to one that moved.
  Updated,
};

/// What must hold at a phase boundary.
struct Expectation {
  std::string_view boundary;
  /// Where every reachable object must be marked, or newer than the marking.
  EnumMap<Generation, bool> marked;
  Forwarding forwarding = Forwarding::None;
  /// Every reachable old slot that refers to young is remembered.
  bool remembered_complete = true;
  /// Every remembered slot is a valid root.
  bool remembered_valid = true;
  /// The cycle leaves old objects alone, so a large old generation need not be traced every time.
  bool young_only = false;
};

}  // namespace evaclab
