#pragma once

#include <string_view>

#include "heap/base/costs.hpp"

namespace evaclab {

/// Whose time a kind of work is part of.
enum class CostPart {
  Mutator,
  RememberedSet,
  Marking,
  Evacuation,
  UpdateRefs,
  Compaction,
  Pauses,
  Upkeep,
  BetweenCycles,
};
constexpr auto names_of(CostPart /*tag*/) {
  return enum_names("mutator", "remembered-set", "marking", "evacuation", "update-refs",
                    "compaction", "pauses", "upkeep", "between-cycles");
}

struct CostKind {
  Cost kind{};
  CostPart part{};
  /// What one unit is.
  std::string_view meaning;
};

const CostKind& about(Cost kind);
/// The key of a cost table that multiplies this price and those like it.
std::string_view factor_of(Cost kind);

}  // namespace evaclab
