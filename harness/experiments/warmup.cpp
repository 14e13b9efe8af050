#include "harness/experiments/warmup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "harness/children/progress.hpp"
#include "harness/children/runner.hpp"
#include "harness/documents/saved.hpp"
#include "harness/documents/tables.hpp"
#include "harness/measure/settling.hpp"
#include "harness/run/interruption.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

using Tenths = std::chrono::duration<std::int64_t, std::deci>;

bool finds_its_own_warmup(const Arm& arm) { return !arm.config.value("warmup"); }

/// Adds `warmup`, and as `unsettled` the arms whose pilot failed or did not settle.
void fly_pilots(const std::vector<Arm>& arms, Json& plan) {
  const ResultFolder scratch;
  const Progress progress;
  Runner runner([] { Progress::show("finding the warm-up"); });
  std::optional<Duration> longest;
  std::set<std::string> flown;
  std::set<std::string> unsettled;
  for (const Arm& arm : arms) {
    longest = std::max(longest, arm.config.find<Duration>("warmup"));
    if (!finds_its_own_warmup(arm) || !flown.insert(arm.config.command()).second) continue;
    const Config pilot(arm.config.choices().without("limit").with("duration", "1ms"), &arm.config);
    runner.start(pilot, scratch.file(std::to_string(flown.size())), [&](const Json& result) {
      if (!completed(result) || result.value("settling", "") != name_of(SettlingEnd::Settled))
        unsettled.insert(arm.label);
      if (!completed(result)) return;
      longest = std::max(longest, std::optional(from_seconds(result.at("stages").at("warm-up"))));
    });
  }
  runner.finish_all();
  plan["warmup"] = to_seconds(std::chrono::ceil<Tenths>(longest.value_or(kShortestWarmUp)));
  if (!unsettled.empty()) plan["unsettled"] = unsettled;
}

void give_warmup(const Json& plan, std::vector<Arm>& arms) {
  const Duration warmup = std::chrono::round<Tenths>(from_seconds(plan.at("warmup")));
  for (Arm& arm : arms) {
    arm.config = Config(arm.config.choices().with("warmup", spell(warmup)), &arm.config);
  }
}

}  // namespace

bool settle_plan(Json& plan, std::vector<Arm>& arms, const ResultFolder& folder) {
  if (std::ranges::any_of(arms, finds_its_own_warmup)) {
    if (const std::optional<Json> saved = folder.saved_plan(); !saved) {
      interrupt_on_error([&] { fly_pilots(arms, plan); });
      if (interruption()) return false;
    } else if (saved->value("warmup", Json()).is_number()) {
      plan["warmup"] = saved->at("warmup");
    }
  }
  const bool piloted = plan.contains("warmup");
  if (piloted) {
    give_warmup(plan, arms);
    describe_arms(arms, plan);
  }
  folder.agree_on(plan);
  // Another block may have been first to save its plan.
  if (piloted) give_warmup(plan, arms);
  return true;
}

std::optional<std::string> warmup_note(const Json& document) {
  if (!document.contains("warmup")) return std::nullopt;
  std::set<double> lengths;
  for (const RunEntry& run : runs_in(document)) {
    lengths.insert(run.result->at("config").at("warmup").get<double>());
  }
  if (lengths.empty()) return std::nullopt;
  std::string note =
      lengths.size() == 1
          ? fmt::format("Every run warmed up for {}, the longest that a pilot run of any arm took.",
                        format_seconds(*lengths.begin()))
          : fmt::format(
                "The parts made their own pilot runs and warmed up for {} to {}, both runs "
                "of a pair alike. --warmup makes that equal.",
                format_seconds(*lengths.begin()), format_seconds(*lengths.rbegin()));
  if (document.contains("unsettled")) {
    note += fmt::format(" The heap did not settle in the pilot of {}.",
                        joined(document["unsettled"], ", "));
  }
  return note;
}

}  // namespace evaclab
