#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "harness/options/config.hpp"

namespace evaclab {

/// One combination of the values that `--vary` lists.
struct Arm {
  /// Unique, even among equal arms.
  std::string label;
  /// Each varied name with its value as typed.
  std::vector<std::pair<std::string, std::string>> values;
  Config config;
};

/// The baseline comes first, and is alone if nothing is varied. Checks all that can be checked
/// before a run, and throws `UsageError`.
std::vector<Arm> arms_of(const Choices& choices);

/// The part of a plan that says what its arms are.
void describe_arms(const std::vector<Arm>& arms, Json& plan);

/// The seed of an arm's run, counting runs from zero. It is the same in every arm.
std::uint64_t seed_of_run(const Config& config, std::uint64_t run);

}  // namespace evaclab
