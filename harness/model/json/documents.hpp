#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "harness/model/cycle_times.hpp"
#include "harness/model/document.hpp"
#include "harness/model/listener.hpp"
#include "harness/model/page.hpp"
#include "harness/support/errors.hpp"

// The model as JSON text and files. Every failure is a `UsageError` that names the file.

namespace evaclab {

/// A file that is not whole JSON, as a reboot or a full disk can leave one.
class TornFile : public UsageError {
 public:
  using UsageError::UsageError;
};

/// A plan reads as a document with no runs, and a comparison is yet to be judged. Cycle records
/// stay in the file of a run, and are dropped from any other.
Document load_document(const std::string& path);

/// Of the file of one run.
std::vector<CycleTimes> load_cycle_times(const std::string& path);

/// Streams each run's cycles in from its own file, so that they are never all in memory.
void write_document(const std::string& path, const Document& document);
void write_plan(const std::string& path, const Document& document);
/// Writes the result of the run that it hears, with a record of each cycle.
std::unique_ptr<RunListener> result_writer(const std::string& path);

/// What a page embeds: the document, less what grows with the job, and `text`.
std::string page_json(const Document& document, const PageText& text);

/// One line of JSON.
std::string json_text(const RecordedValue& value);
/// Counts and sizes are whole numbers.
RecordedValue recorded_value(Metric metric, double value);
/// The text as it is read back from JSON, which can only hold UTF-8.
std::string valid_utf8(const std::string& text);

}  // namespace evaclab
