#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/model/document.hpp"

// The formats that have an entry for each run.

namespace evaclab {

/// A run of any kind of document, which it points into.
struct RunEntry {
  /// The arm's label, or the name of a soak's case.
  std::string group;
  const RunBrief& run;
};

std::vector<RunEntry> runs_in(const Document& document);

/// A header, and a row for each run.
std::string csv_text(std::span<const Document> documents);
/// A suite for each document, and a case for each run.
std::string junit_text(std::span<const Document> documents);

}  // namespace evaclab
