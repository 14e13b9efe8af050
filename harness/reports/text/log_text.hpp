#pragma once

#include "harness/model/log_findings.hpp"
#include "harness/support/strings.hpp"

// The rows that a GC log adds to the summary of a run.

namespace evaclab {

/// Empty parts are left out, and so is a row with no other.
struct SummaryRow {
  std::string_view label;
  std::vector<std::string> parts;
};

std::vector<SummaryRow> log_heading(const LogFindings& log, bool with_files);
std::vector<SummaryRow> log_details(const LogFindings& log);
std::vector<SummaryRow> pathology_rows(const std::vector<Pathology>& pathologies);
/// Pathologies, and what the log lacks.
std::vector<SummaryRow> log_warnings(const LogFindings& log);

}  // namespace evaclab
