#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/program.hpp"

namespace evaclab::testing {

using ::testing::HasSubstr;
using ::testing::Not;

/// Options for tests/harness/engines/plugin/probe.cpp: 1000 requests a second of one 64-byte object
/// each.
inline const std::string kProbe = "--plugin '" PROBE_PLUGIN "' --heap 8m --warmup 0s ";
inline const std::string kSimulatedProbe = kProbe + "--simulate ";

inline double metric(const Json& result, const std::string& name) {
  return result.at("metrics").at(name).get<double>();
}

inline std::string text_at(const Json& result, const std::string& key) {
  return result.at(key).get<std::string>();
}

}  // namespace evaclab::testing
