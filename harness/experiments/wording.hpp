#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/text/json.hpp"

// A comparison's document in words and tables.

namespace evaclab {

/// A few plain sentences for each arm: the answer, and what it costs.
std::string comparison_verdict(const Json& document);
/// What limits the answer.
std::vector<std::string> comparison_notes(const Json& document);
/// Absent if the plan has enough runs for some verdict to be possible.
std::optional<std::string> too_few_runs_warning(const Json& plan);
/// What the terminal shows.
std::string comparison_text(const Json& document);

/// Adds `regression`, which decides the exit status and a JUnit case.
void apply_regression_gate(Json& document);

/// Whether an option only matters when copies strain their budget.
bool bears_on_evacuation(std::string_view option);

/// Null if the metric was not measured in both arms.
const Json* find_comparison(const Json& document, const Json& arm, const std::string& metric);
/// The comparison's "estimate", "low" or "high": "+12%", "x3.1", "-2.5".
std::string change_text(const Json& comparison, const char* key);
/// The mean of the "baseline" or the "arm" that the change is made of.
std::string mean_text(const Json& comparison, const char* side);
std::string p_text(const Json& comparison);

}  // namespace evaclab
