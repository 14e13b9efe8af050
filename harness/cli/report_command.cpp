#include "harness/cli/commands.hpp"
#include "harness/config/preflight.hpp"
#include "harness/experiments/saved_results.hpp"
#include "harness/support/errors.hpp"

namespace evaclab {

ExitStatus report_command(const Invocation& invocation) {
  if (invocation.operands.empty()) throw UsageError("report needs a result file or a folder");
  const Config config(invocation.choices);
  check_outputs(config);
  const std::vector<Document> documents = read_saved_results(invocation.operands, config);
  if (documents.size() > 1 && (config->json || config->html)) {
    throw UsageError("--json and --html take one result, or the parts of one comparison");
  }
  // Showing a failure is no failure, unless this is the gate.
  Outcome outcome = Outcome::Ok;
  if (config->fail_on_worse) {
    const auto& comparison = std::get<Comparison>(documents.front());
    outcome = comparison.missing.empty() ? gated_outcome(comparison) : Outcome::Limit;
  }
  return status_after_output(exit_status(outcome), deliver(documents, config));
}

}  // namespace evaclab
