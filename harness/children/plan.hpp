#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/options/config.hpp"
#include "harness/text/json.hpp"

// A plan says which runs an experiment consists of, and what it asks of them.

namespace evaclab {

/// The `build` and the `config` that a run of this configuration will record.
Json expected_of_run(const Config& config);

/// Names the first respect in which a result is not the expected one, at that seed.
std::optional<std::string> run_difference(const Json& expected, std::uint64_t seed,
                                          const Json& result);

/// Names the first respect, the seeds aside, in which two plans are for different runs or a
/// different question.
std::optional<std::string> plan_difference(const Json& a, const Json& b);

}  // namespace evaclab
