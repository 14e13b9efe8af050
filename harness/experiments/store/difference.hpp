#pragma once

#include <optional>
#include <string>

#include "harness/config/config.hpp"
#include "harness/model/comparison.hpp"
#include "harness/model/search.hpp"

// Whether runs and plans are the same. Each difference is the first that is found, in words.

namespace evaclab {

Expected expected_of_run(const Config& config);

/// How a result is not the expected one, at that seed.
std::optional<std::string> run_difference(const Expected& expected, std::uint64_t seed,
                                          const RunResult& result);
bool is_same_run(const RunResult& one, const RunResult& other);

/// How two plans, their seeds aside, are for different runs or a different question.
std::optional<std::string> plan_difference(const ComparisonPlan& one, const ComparisonPlan& other);
std::optional<std::string> plan_difference(const SearchPlan& one, const SearchPlan& other);

}  // namespace evaclab
