#include <memory>

#include "heap/contract/rules.hpp"
#include "policies/registry.hpp"

namespace evaclab {
namespace {

class PolicyMaker {
 public:
  PolicyMaker(const PolicySettings& chosen, const HeapSettings& heap,
              const PolicyRegistry& registry)
      : chosen_(chosen), heap_(heap), registry_(registry), seen_(chosen) {
    seen_.parameters = registry.parameter_values(chosen);
    for (const PolicyKind kind : all_of<PolicyKind>()) {
      const PolicyType* type = &registry.find(kind, chosen.policy_in_force(kind));
      while (!type->wraps.empty()) type = &registry.find(kind, type->wraps);
      seen_.choose(kind, type->name);
    }
  }

  /// The registry's `add` saw to it that the kind and the class agree.
  template <class Interface>
  std::unique_ptr<Interface> make() const {
    const std::string name = chosen_.policy_in_force(Interface::kKind);
    try {
      return std::unique_ptr<Interface>(
          static_cast<Interface*>(make(registry_.find(Interface::kKind, name)).release()));
    } catch (const BadParameters& error) {
      throw BadParameters(blame(Interface::kKind, name, "refuses its settings: ") + error.what());
    } catch (...) {
      throw PolicyFault(
          blame(Interface::kKind, name, "could not be made: " + describe_current_exception()));
    }
  }

 private:
  std::unique_ptr<Policy> make(const PolicyType& type) const {
    const auto make_wrapped = [&] {
      if (type.wraps.empty()) throw PolicyFault("it is a Wrapper, but `wraps` names nothing");
      return make(registry_.find(type.kind, type.wraps));
    };
    std::unique_ptr<Policy> made = type.make({seen_, heap_, seen_.parameters, make_wrapped});
    if (made == nullptr) throw PolicyFault("its factory returned nothing");
    return made;
  }

  const PolicySettings& chosen_;
  const HeapSettings& heap_;
  const PolicyRegistry& registry_;
  /// What the policies are told.
  PolicySettings seen_;
};

}  // namespace

Policies make_policies(const PolicySettings& settings, const HeapSettings& heap,
                       const PolicyRegistry& registry) {
  const PolicyMaker maker(settings, heap, registry);
  Policies policies{.trigger = maker.make<TriggerPolicy>(),
                    .collection_set = maker.make<CollectionSetPolicy>(),
                    .budgeting = maker.make<BudgetingPolicy>(),
                    .tenuring = maker.make<TenuringPolicy>(),
                    .sizing = maker.make<SizingPolicy>(),
                    .recovery = maker.make<RecoveryPolicy>(),
                    .labs = maker.make<LabPolicy>(),
                    .pacing = maker.make<PacingPolicy>()};
  for (const PolicyKind kind : all_of<PolicyKind>()) {
    policies.names[kind] = settings.policy_in_force(kind);
  }
  return policies;
}

}  // namespace evaclab
