#include <fmt/core.h>

#include <set>

#include "harness/reports/text/text.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

std::string warmup_note(const Plan& plan, const std::set<Duration>& lengths) {
  std::string note =
      lengths.size() == 1
          ? fmt::format("Every run warmed up for {}, the longest that a pilot run of any arm took.",
                        format_seconds(*lengths.begin()))
          : fmt::format(
                "The parts made their own pilot runs and warmed up for {} to {}, both runs of a "
                "pair alike. --warmup makes that equal.",
                format_seconds(*lengths.begin()), format_seconds(*lengths.rbegin()));
  if (!plan.unsettled.empty())
    note +=
        fmt::format(" The heap did not settle in the pilot of {}.", joined(plan.unsettled, ", "));
  return note;
}

}  // namespace

std::string opening_text(const Finding& finding) {
  std::string text;
  for (const std::string& paragraph : split(finding.verdict, '\n'))
    text += wrapped(paragraph, 0) + "\n";
  for (const std::string& note : finding.notes) text += "Note: " + wrapped(note, 6) + "\n";
  return text;
}

void add_notes_on_runs(const Plan& plan, std::span<const RunBrief> runs,
                       std::vector<std::string>& notes) {
  std::set<Duration> warmups;
  for (const RunBrief& run : runs) {
    if (run.config.warmup) warmups.insert(*run.config.warmup);
  }
  if (plan.warmup && !warmups.empty()) notes.push_back(warmup_note(plan, warmups));
  for (const ArmPlan& arm : plan.arms) {
    if (arm.config.unverified) add_once(notes, *arm.config.unverified);
  }
  if (plan.simulated) notes.emplace_back("Times are simulated.");
}

std::string failure_text(const RunBrief& run) {
  return fmt::format("{}\nReproduce with: {}\n", trimmed(run.message.value_or("")), run.command);
}

std::string failed_run_text(const std::string& group, const RunBrief& run,
                            std::string_view outcome) {
  return fmt::format("\n{}: {}. {}", run_title(group, run.config.seed), outcome, failure_text(run));
}

std::string run_title(const std::string& group, std::uint64_t seed) {
  return fmt::format("{}, seed {}", group, seed);
}

}  // namespace evaclab
