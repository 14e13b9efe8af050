#include "harness/engines/measure/futile_cycles.hpp"

#include <fmt/core.h>

#include "harness/support/strings.hpp"
#include "harness/support/values.hpp"

namespace evaclab {

void FutileMixedCycles::add(bool futile, const std::optional<Tails>& old_tails) {
  runs.add(futile);
  if (runs.length >= CycleRuns::kLong) tails = old_tails;
}

std::string FutileMixedCycles::evidence() const {
  std::string what = counted(runs.cycles, "cycle") +
                     " ran back to back to collect old regions, and collected none";
  if (!tails) return what;
  if (tails->total.is_zero()) return what + "; old had no reserve to copy into";
  return fmt::format("{}; old's reserve of {} is all tails of regions{}", what,
                     format_bytes(tails->total),
                     tails->longest ? ", of at most " + format_bytes(*tails->longest)
                                    : ", and old copies are granted only empty ones");
}

}  // namespace evaclab
