#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/model/document.hpp"

// The formats that have an entry for each run.

namespace evaclab {

/// A run of any kind of document, which it points into.
struct RunEntry {
  /// The arm's label, the name of a soak's case, or a log's files.
  std::string group;
  const RunBrief& run;
  /// A log has none.
  bool has_seed = true;
};

std::vector<RunEntry> runs_in(const Document& document);

/// A header, and a row for each run.
std::string csv_text(std::span<const Document> documents);
/// A suite for each document, and a case for each run.
std::string junit_text(std::span<const Document> documents);

}  // namespace evaclab
