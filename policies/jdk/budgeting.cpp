#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/evacuation/plan_reason.hpp"
#include "policies/jdk/purse.hpp"

namespace evaclab::jdk {
namespace {

constexpr Tunable<unsigned> kAgeingPeriod{
    "ageing-period",
    1,
    0,
    kCountless,
    "Only one in this many cycles adds to the age of what survives it; with 0, only the first.",
    idle::without_generations,
    {{2, 3}}};

class JdkBudgeting final : public BudgetingPolicy {
 public:
  explicit JdkBudgeting(const PolicyContext& context)
      : settings_(context.settings), mode_(context.heap.mode) {}

  void observe(const CycleRecord& cycle) override {
    if (cycle.kind != CycleKind::Old) ++cycles_;
  }
  EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                      const RegionChoice& choice) const override;

 private:
  Bytes coming_of_age(const EvacuationSnapshot& snapshot, const EvacuationPlan& plan) const;
  void shrink_budgets(const HeapSnapshot& heap, const Purse& purse, EvacuationPlan& plan) const;

  PolicySettings settings_;
  Mode mode_;
  std::uint64_t cycles_ = 0;
};

EvacuationPlan JdkBudgeting::plan(const EvacuationSnapshot& snapshot,
                                  const RegionChoice& choice) const {
  const HeapSnapshot& heap = snapshot.heap;
  const bool global = snapshot.kind == CycleKind::Global;
  const unsigned period = kAgeingPeriod.in(settings_);
  EvacuationPlan plan{
      .promote_in_pause = choice.promote_in_pause,
      .overflow = settings_.evac_budget == EvacBudget::Overflow,
      .shortest_kept_tail = heap.region_size.bytes().scaled(1 - 1 / settings_.evac_waste),
      .promotes_objects = !global,
      .ages_survivors = period == 0 ? cycles_ == 0 : cycles_ % period == 0,
      .ages_despite_failure = settings_.on_evac_failure == EvacFailure::Continue,
      .leaves_candidates = global && mode_ == Mode::Generational};
  for (const RegionSnapshot& region : choice.promote_in_place) {
    plan.promote_in_place.push_back(region.id);
  }

  Purse purse(settings_, mode_, snapshot);
  EnumMap<Account, std::size_t> offered;
  EnumMap<Account, std::size_t> taken;
  for (const RegionSnapshot& region : choice.evacuate) {
    ++offered[purse.account_of(region)];
    if (!purse.pay_for(region)) continue;
    ++taken[purse.account_of(region)];
    plan.collection_set.push_back(region.id);
  }
  std::ranges::sort(plan.collection_set);
  plan.limited_by_budget = taken.values != offered.values;
  plan.reason = describe_plan(choice, offered, taken, plan.promote_in_place.size());
  if (!global) plan.promotion_potential = coming_of_age(snapshot, plan);

  for (const Account account : all_of<Account>()) plan.budgets[account] = purse.reserve(account);
  if (mode_ == Mode::Generational && !plan.collection_set.empty())
    shrink_budgets(heap, purse, plan);
  const Bytes young_room =
      heap.young.available.minus_or_zero(heap.region_size * purse.drawn_by_old());
  plan.budgets[Account::Young] = std::min(plan.budgets[Account::Young], young_room);
  return plan;
}

/// Aged regions that found no room, and those that will be aged in the next cycle.
Bytes JdkBudgeting::coming_of_age(const EvacuationSnapshot& snapshot,
                                  const EvacuationPlan& plan) const {
  const Release release =
      settings_.collection_set == built_in::kJdk27 ? Release::Jdk27 : Release::Jdk25;
  const Age threshold = snapshot.tenuring_threshold;
  Bytes live;
  for (const RegionSnapshot& region : snapshot.regions) {
    const bool is_due = is_aged(region, threshold)
                            ? !std::ranges::binary_search(plan.collection_set, region.id)
                            : plan.ages_survivors && region.age + Age(1) == threshold;
    if (is_due && is_promoted_by_copy(region, snapshot.heap.region_size, settings_, release)) {
      live += region.live;
    }
  }
  return live;
}

// Old's spare regions go to young, and single objects that come of age get only what is left.
void JdkBudgeting::shrink_budgets(const HeapSnapshot& heap, const Purse& purse,
                                  EvacuationPlan& plan) const {
  const RegionSize size = heap.region_size;
  const auto cost = [&](Account account, Bytes most) {
    return std::min(purse.live(account).scaled(settings_.waste(account)), most);
  };
  const RegionCount empty = heap.old.free_regions + purse.drawn_by_old();
  const Bytes available = heap.old.available + size * purse.drawn_by_old();
  const Bytes old = cost(Account::Old, size * empty);
  const Bytes aged = cost(Account::Promotion, available - old);
  Bytes spare = available - old - aged;
  if (!old.is_zero()) spare = std::min(spare, size * size.floor(size * empty - old));
  const RegionCount given = std::min(size.floor(spare), empty);

  plan.old_capacity = heap.old.capacity + purse.drawn_by_old() - given;
  plan.budgets[Account::Young] = cost(Account::Young, heap.capacity());
  plan.budgets[Account::Old] = old;
  plan.budgets[Account::Promotion] = aged + spare - size * given;
}

}  // namespace

void add_budgeting(PolicyRegistry& registry) {
  registry.add<JdkBudgeting>({built_in::kJdk25,
                              "The JDK's reserves, which shrink to what the chosen regions need.",
                              declare({}, kOldEvacShare, kAgeingPeriod)});
}

}  // namespace evaclab::jdk
