#pragma once

#include <string>
#include <vector>

#include "harness/text/json.hpp"

namespace evaclab {

/// A run of any kind of document, which it points into.
struct RunEntry {
  /// The arm's label, or the name of a soak's case.
  std::string group;
  const Json* result = nullptr;
};

std::vector<RunEntry> runs_in(const Json& document);

/// A header, and a row for each run.
std::string csv_text(const std::vector<Json>& documents);
/// A suite for each document, and a case for each run.
std::string junit_text(const std::vector<Json>& documents);

}  // namespace evaclab
