#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "harness/metrics/catalogue.hpp"
#include "harness/options/config.hpp"
#include "harness/run/outcome.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/json.hpp"

// A document is what `--json` writes. That of one run is a result.

namespace evaclab {

/// In a result that is held in memory: the file that has its cycles.
inline constexpr const char* kSourceKey = "source-file";

/// A file that is not whole JSON, as a reboot or a full disk can leave one.
class TornFile : public UsageError {
 public:
  using UsageError::UsageError;
};

/// Reads a document but for its cycle records, of which there can be any number: each is shown to
/// `on_cycle` and dropped. Throws `UsageError`.
Json load_document(const std::string& path, const std::function<void(const Json&)>& on_cycle = {});
/// A result that is small enough to be held with thousands of others.
Json load_result(const std::string& path);

/// The keys that the documents of compare, search and soak begin with.
Json new_document(const Invocation& invocation, const Scenario& scenario, const Config& config);
/// "run", "compare", "search" or "soak".
std::string kind_of(const Json& document);

/// Drift, which only a soak finds, counts as a broken limit.
Outcome saved_outcome(const Json& document);
/// It ran to its end, so its metrics can be set beside those of other runs.
bool completed(const Json& result);
Outcome worse_of(Outcome a, Outcome b);
std::optional<double> metric_of(const Json& result, std::string_view name);
/// The metric as a sample for statistics. Absent if the run did not complete, and for a percentile
/// with too few values beyond it. The longest of no events is zero.
std::optional<double> sample_of(const Json& result, const std::string& name);
/// What went wrong, and the command that shows it again.
std::string failure_text(const Json& result);

}  // namespace evaclab
