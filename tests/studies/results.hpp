#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/program.hpp"

namespace evaclab::testing {

inline double metric_of(const Json& run, const std::string& name) {
  return run.at("metrics").at(name);
}

inline std::vector<Json> measured_cycles(const Json& run) {
  std::vector<Json> cycles;
  for (const Json& cycle : run.at("cycles")) {
    if (cycle.at("measured") == true) cycles.push_back(cycle);
  }
  return cycles;
}

/// Of the number at a JSON pointer, over the measured cycles that have one.
inline double sum_over_cycles(const Json& run, const std::string& pointer) {
  double sum = 0;
  for (const Json& cycle : measured_cycles(run))
    sum += cycle.value(Json::json_pointer(pointer), 0.0);
  return sum;
}

}  // namespace evaclab::testing
