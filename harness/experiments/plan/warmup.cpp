#include "harness/experiments/plan/warmup.hpp"

#include <algorithm>
#include <set>

#include "harness/experiments/store/runner.hpp"
#include "harness/support/progress.hpp"

namespace evaclab {
namespace {

using Tenths = std::chrono::duration<std::int64_t, std::deci>;

constexpr Duration kPilotWindow = std::chrono::milliseconds(1);

bool finds_its_own_warmup(const Arm& arm) { return !arm.config->warmup; }

void fly_pilots(const std::vector<Arm>& arms, Plan& plan) {
  const ResultFolder scratch;
  const Progress progress;
  Runner runner([] { Progress::show("finding the warm-up"); });
  std::optional<Duration> longest;
  std::set<std::string> flown;
  for (const Arm& arm : arms) {
    longest = std::max(longest, arm.config->warmup);
    if (!finds_its_own_warmup(arm) || !flown.insert(arm.config.command()).second) continue;
    const Config pilot(
        arm.config.choices().without(&Settings::limits).with(&Settings::duration, kPilotWindow),
        &arm.config);
    runner.start(pilot, scratch.file(std::to_string(flown.size())), [&](const RunResult& result) {
      if (!result.completed() || result.settling != SettlingEnd::Settled)
        plan.unsettled.push_back(arm.label);
      if (result.completed())
        longest = std::max(longest, std::optional(result.stages.value().warm_up));
    });
  }
  runner.finish_all();
  std::ranges::sort(plan.unsettled);
  plan.warmup = std::chrono::ceil<Tenths>(longest.value_or(kShortestWarmUp));
}

}  // namespace

void find_warmup(Plan& plan, std::vector<Arm>& arms, const ResultFolder& folder) {
  if (std::ranges::none_of(arms, finds_its_own_warmup)) return;
  if (const std::optional<Document> saved = folder.saved_plan(); !saved) {
    interrupt_on_error([&] { fly_pilots(arms, plan); });
  } else if (const Plan* const earlier = plan_of(*saved)) {
    plan.warmup = earlier->warmup;
  }
  share_warmup(plan, arms);
  describe_arms(arms, plan);
}

void share_warmup(const Plan& plan, std::vector<Arm>& arms) {
  if (!plan.warmup) return;
  for (Arm& arm : arms) arm.config = arm.config.with(&Settings::warmup, *plan.warmup);
}

}  // namespace evaclab
