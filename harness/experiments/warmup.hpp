#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/children/result_folder.hpp"
#include "harness/experiments/arms.hpp"

namespace evaclab {

/// Makes the plan the folder's, and gives all arms one warm-up if any would find its own: that of
/// the folder's plan, or else the longest of a pilot run of each. False if that was interrupted.
[[nodiscard]] bool settle_plan(Json& plan, std::vector<Arm>& arms, const ResultFolder& folder);

/// Says where the warm-up came from. Absent if it was given.
std::optional<std::string> warmup_note(const Json& document);

}  // namespace evaclab
