#pragma once

#include <cstdlib>

#include "heap/base/enums.hpp"

namespace evaclab {

/// What the test-only build `evaclab-sabotaged` can remove, to show that the checks notice.
enum class Protection {
  SatbLog,
  RememberedInsert,
  LoadBarrier,
  RootHealing,
  ForwardingCas,
  UpdateWatermark,
  SatbPurge,
  PromotedBits,
  LoanRepayment,
  ClosedTails,
  NewcomerMarks,
};
constexpr auto names_of(Protection /*tag*/) {
  return enum_names("satb-log", "remembered-insert", "load-barrier", "root-healing",
                    "forwarding-cas", "update-watermark", "satb-purge", "promoted-bits",
                    "loan-repayment", "closed-tails", "newcomer-marks");
}

#ifdef EVACLAB_SABOTAGE
/// The environment variable EVACLAB_SABOTAGE names the one protection to remove.
inline bool sabotaged(Protection protection) {
  static const char* const name = std::getenv("EVACLAB_SABOTAGE");
  static const auto removed = enum_named<Protection>(name != nullptr ? name : "");
  return protection == removed;
}
#else
constexpr bool sabotaged(Protection /*protection*/) { return false; }
#endif

}  // namespace evaclab
