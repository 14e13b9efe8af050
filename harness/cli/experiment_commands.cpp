#include <fmt/core.h>

#include "harness/cli/commands.hpp"
#include "harness/experiments/compare/comparer.hpp"
#include "harness/experiments/search/searcher.hpp"
#include "harness/experiments/soak/soaker.hpp"
#include "harness/model/json/documents.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interruption.hpp"

namespace evaclab {
namespace {

ExitStatus status_of(Outcome outcome, bool all_written) {
  return status_after_output(interruption().value_or(exit_status(outcome)), all_written);
}

ExitStatus finish_block(const Comparison& block) {
  std::string text;
  for (std::size_t arm = 0; arm < block.arms.size(); ++arm) {
    const Outcome outcome =
        block.runs[arm].empty() ? Outcome::Interrupted : block.runs[arm].begin()->second.outcome;
    text += fmt::format("{}: {}\n", run_title(block.arms[arm].label, block.seeds.front()),
                        name_of(outcome));
  }
  return status_of(block.outcome, try_output([&] { answer(text); }));
}

template <class Kind>
bool deliver_one(Kind experiment, const Config& config) {
  const Document document = std::move(experiment);
  return deliver({&document, 1}, config);
}

}  // namespace

Outcome gated_outcome(const Comparison& comparison) {
  return worse_of(comparison.outcome, comparison.regression == true ? Outcome::Limit : Outcome::Ok);
}

ExitStatus compare_command(const Invocation& invocation) {
  catch_interruptions();
  Comparer comparer(invocation);
  if (!comparer.settle()) return interruption().value();
  if (comparer.config()->emit_jobs) return answer(comparer.jobs());
  std::optional<Comparison> comparison = comparer.run();
  if (!comparison) return interruption().value();
  if (comparer.config()->block) return finish_block(*comparison);
  const Outcome outcome = gated_outcome(*comparison);
  return status_of(outcome, deliver_one(std::move(*comparison), comparer.config()));
}

ExitStatus search_command(const Invocation& invocation) {
  catch_interruptions();
  Searcher searcher(invocation);
  const std::optional<Search> search = searcher.run();
  if (!search) return interruption().value();
  const bool kept = !searcher.config()->out || try_output([&] {
    write_document(searcher.folder().file(kSearchFile), *search);
  });
  return status_of(search->outcome, deliver_one(*search, searcher.config()) && kept);
}

ExitStatus soak_command(const Invocation& invocation) {
  catch_interruptions();
  Soaker soaker(invocation);
  std::optional<Soak> soak = soaker.run();
  if (!soak) return interruption().value();
  const Outcome outcome = soak->outcome;
  return status_of(outcome, deliver_one(std::move(*soak), soaker.config()));
}

}  // namespace evaclab
