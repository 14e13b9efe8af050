#pragma once

#include "harness/experiments/plan/arms.hpp"
#include "harness/experiments/store/result_folder.hpp"
#include "harness/support/interruption.hpp"

namespace evaclab {

/// If any arm would find its own warm-up, sets one for the plan and all arms: that of the folder's
/// plan, or else the longest of a pilot run of each.
void find_warmup(Plan& plan, std::vector<Arm>& arms, const ResultFolder& folder);
/// Gives every arm the plan's warm-up, if it has one.
void share_warmup(const Plan& plan, std::vector<Arm>& arms);

/// Completes the plan and makes it the folder's. False if that was interrupted.
template <class Kind>
[[nodiscard]] bool settle_plan(Kind& plan, std::vector<Arm>& arms, const ResultFolder& folder) {
  find_warmup(plan, arms, folder);
  if (interruption()) return false;
  const bool piloted = plan.warmup.has_value();
  folder.agree_on(plan);
  // Another block may have been first to save its plan.
  if (piloted) share_warmup(plan, arms);
  return true;
}

}  // namespace evaclab
