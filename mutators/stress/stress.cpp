#include <string>

#include "mutators/built_in.hpp"
#include "mutators/sizing.hpp"
#include "mutators/stress/patterns.hpp"

namespace evaclab {
namespace stress {
namespace {

constexpr std::uint64_t kUsualSlots = 10'000;

class Stress : public Workload {
 public:
  Stress(Mutator& /*mutator*/, const Parameters& parameters, const WorkloadContext& context)
      : settings_{*enum_named<Pattern>(parameters.get<std::string>("pattern")),
                  {*enum_named<ItemKind>(parameters.get<std::string>("items")),
                   parameters.get<Bytes>("min-size"), parameters.get<Bytes>("max-size")},
                  parameters.count("batch"),
                  parameters.count("slots"),
                  parameters.get<Bytes>("kept-size") / context.threads},
        seed_(context.seed) {}

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    const std::uint64_t seed = fold(seed_, thread);
    return settings_.pattern == Pattern::Exhaust
               ? make_exhausting_client(mutator, settings_, turn_, seed)
               : make_table_client(mutator, settings_, seed);
  }

  /// The threads share no objects.
  std::uint64_t audit(Mutator& /*mutator*/) override { return seed_; }

 private:
  StressSettings settings_;
  std::uint64_t seed_;
  platform::Mutex turn_;
};

void resolve_stress(Parameters& parameters, const WorkloadContext& context) {
  if (parameters.get<Bytes>("min-size") > parameters.get<Bytes>("max-size")) {
    throw BadParameters("min-size is above max-size");
  }
  const Bytes live = live_target(parameters, context);
  const Bytes slot = context.layout.reference;
  parameters.set_unless_given(
      "slots", std::min(kUsualSlots, how_many_fit(slot + kSmallestItem, live / context.threads)));
  parameters.set_unless_given(
      "kept-size", live.minus_or_zero(slot * parameters.count("slots") * context.threads));
}

}  // namespace
}  // namespace stress

WorkloadType stress_workload() {
  return {
      .name = "stress",
      .summary =
          "Tagged arrays, dropped at once, kept in a table, or hoarded until memory runs out",
      .parameters =
          {choice_parameter("pattern", stress::Pattern::Ring,
                            "Which slot a step refills, or `exhaust` to run out of memory and "
                            "recover in each op"),
           choice_parameter("items", stress::ItemKind::Data, "What the arrays hold"),
           {"min-size", stress::kSmallestItem, "Smallest item", stress::kSmallestItem, 32_GiB},
           {"max-size", Bytes(128), "Largest item", stress::kSmallestItem, 32_GiB},
           by_rule("10000, or fewer to fit",
                   count_parameter("slots", stress::kUsualSlots,
                                   "Slots in each thread's table; 0 keeps nothing", 0, 1U << 26U)),
           live_parameter(kDefaultLivePercent, "slots and kept-size"),
           {"kept-size", 64_MiB, "Beyond this total, items are evicted at random", Bytes(0),
            1024_GiB},
           count_parameter("batch", 100, "Steps in an op", 1, 1'000'000)},
      .resolve = stress::resolve_stress,
      .default_rate = [](const Parameters&) { return 10'000.0; },
      .set_up = set_up_as<stress::Stress>,
  };
}

}  // namespace evaclab
