#include <stdexcept>

#include "mutators/plugin.hpp"

// A policy of each kind that is the built-in one until it makes the mistake that it is told to.

namespace evaclab {
namespace {

template <class Interface>
struct Wayward : Wrapper<Interface> {
  explicit Wayward(const PolicyContext& context)
      : Wrapper<Interface>(context), mistake(context.parameters.get<std::string>("mistake")) {
    throw_from("constructor");
    require(mistake != "refusal", "its own words");
  }
  void throw_from(const std::string& method) const {
    if (mistake == method) throw std::runtime_error("its own words");
    if (mistake == method + "-oddly") throw 42;
    check(mistake != method + "-checking", "its own words");
  }

  std::string mistake;
};

template <class Interface>
struct WaywardLearner : Wayward<Interface> {
  using Wayward<Interface>::Wayward;
  void observe(const CycleRecord& cycle) override {
    this->throw_from("observe");
    Wayward<Interface>::observe(cycle);
  }
};

// NOLINTNEXTLINE(misc-no-recursion)
int depth_of_stack(int depth) {
  const volatile int here = depth;
  return here < 0 ? 0 : depth_of_stack(depth + 1) + here;
}

struct WaywardTrigger : WaywardLearner<TriggerPolicy> {
  using WaywardLearner::WaywardLearner;
  std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const override {
    throw_from("decide");
    if (mistake == "recurses" && depth_of_stack(0) == 0) return std::nullopt;
    if (mistake == "full") return Trigger{CycleKind::Full, "always"};
    if (mistake == "old") return Trigger{CycleKind::Old, "always"};
    return Wrapper::decide(snapshot);
  }
};

struct WaywardCollectionSet : WaywardLearner<CollectionSetPolicy> {
  using WaywardLearner::WaywardLearner;
  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    throw_from("choose");
    RegionChoice choice = Wrapper::choose(snapshot);
    if (mistake == "twice" && !choice.evacuate.empty()) {
      choice.promote_in_place.push_back(choice.evacuate.front());
    }
    return choice;
  }
};

struct WaywardBudgeting : WaywardLearner<BudgetingPolicy> {
  using WaywardLearner::WaywardLearner;
  EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                      const RegionChoice& choice) const override {
    EvacuationPlan plan = Wrapper::plan(snapshot, choice);
    if (mistake == "overspends") plan.budgets[Account::Young] = snapshot.heap.capacity();
    return plan;
  }
};

struct WaywardTenuring : WaywardLearner<TenuringPolicy> {
  using WaywardLearner::WaywardLearner;
  Age initial_threshold() const override {
    return mistake == "too-old" ? Age(17) : Wrapper::initial_threshold();
  }
};

struct WaywardSizing : WaywardLearner<SizingPolicy> {
  using WaywardLearner::WaywardLearner;
  SizingPlan plan(const SizingSnapshot& snapshot) const override {
    return mistake == "too-large" ? SizingPlan{kMostRegions} : Wrapper::plan(snapshot);
  }
};

struct WaywardRecovery : WaywardLearner<RecoveryPolicy> {
  using WaywardLearner::WaywardLearner;
  Recovery on_failure(const FailureSnapshot& snapshot) const override {
    return mistake == "continues" ? Recovery::Continue : Wrapper::on_failure(snapshot);
  }
};

struct WaywardLabs : Wayward<LabPolicy> {
  using Wayward::Wayward;
  Words next_size(const LabRequest& request) const override {
    throw_from("next_size");
    return mistake == "empty" ? Words(0) : Wrapper::next_size(request);
  }
};

struct WaywardPacing : Wayward<PacingPolicy> {
  using Wayward::Wayward;
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    throw_from("allowance");
    return Wrapper::allowance(snapshot);
  }
};

template <class Concrete>
void add(PolicyRegistry& policies, const char* wraps) {
  const Parameter mistake{"mistake", std::string("none"), "The mistake to make."};
  policies.add<Concrete>({"wayward", "Makes a mistake.", {mistake}, wraps});
}

}  // namespace
}  // namespace evaclab

void evaclab_add_policies(evaclab::PolicyRegistry& policies) {
  using namespace evaclab;
  add<WaywardTrigger>(policies, "statistics");
  add<WaywardCollectionSet>(policies, "garbage-first");
  add<WaywardBudgeting>(policies, "demand");
  add<WaywardTenuring>(policies, "mortality-jdk26");
  add<WaywardSizing>(policies, "adaptive");
  add<WaywardRecovery>(policies, "escalation");
  add<WaywardLabs>(policies, "fair");
  add<WaywardPacing>(policies, "assist");
}
