#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "mutators/built_in.hpp"
#include "mutators/shadow/walker.hpp"
#include "mutators/sizing.hpp"

namespace evaclab {
namespace shadow {
namespace {

constexpr Bytes kSmallestGraph = 2_KiB;
/// The mirror takes several times as much, outside the heap.
constexpr Bytes kLargestGraph = 256_MiB;
/// About the mean size of a vertex with its arrays.
constexpr Bytes kBytesPerVertex{128};

struct ShadowSettings {
  WalkerSettings walker;
  std::uint64_t steps;
  double visitors;
  double collections;
};

class ShadowClient : public Client {
 public:
  ShadowClient(Mutator& mutator, Graph& graph, const ShadowSettings& settings, unsigned thread,
               std::uint64_t seed)
      : mutator_(mutator),
        graph_(graph),
        settings_(settings),
        visitor_name_("visitor-" + std::to_string(thread)),
        random_(seed),
        walker_(mutator, graph, graph.mirror().held_by(thread), settings.walker, random_.next()) {}

  Operation serve(const Request& /*request*/) override {
    if (random_.chance(settings_.collections)) mutator_.collect();
    const Mirror::Session session(graph_.mirror(), mutator_, settings_.steps);
    if (random_.chance(settings_.visitors)) {
      host_visitor();
    } else {
      take_steps(walker_);
    }
    return Operation{};
  }

  std::uint64_t checksum() const override { return fold(walker_.digest(), visitors_digest_); }

 private:
  void take_steps(Walker& walker) const {
    for (std::uint64_t step = 0; step < settings_.steps; ++step) walker.step();
  }

  /// Hands the request to a thread that attaches to the heap for it alone.
  void host_visitor() {
    const Parked parked(mutator_);
    std::exception_ptr thrown;
    platform::Thread(visitor_name_, [&] {
      try {
        Mutator visitor(mutator_.heap(), visitor_name_);
        HeldTwins held{};
        Walker walker(visitor, graph_, held, settings_.walker, random_.next());
        take_steps(walker);
        visitors_digest_ = fold(visitors_digest_, walker.digest());
      } catch (...) {
        thrown = std::current_exception();
      }
    }).join();
    if (thrown) std::rethrow_exception(thrown);
  }

  Mutator& mutator_;
  Graph& graph_;
  ShadowSettings settings_;
  std::string visitor_name_;
  Random random_;
  Walker walker_;
  std::uint64_t visitors_digest_ = 0;
};

class Shadow : public Workload {
 public:
  Shadow(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : settings_{{enum_named<Step>(parameters.get<std::string>("focus")),
                   parameters.number("large-share"), parameters.get<Bytes>("large-size"),
                   parameters.get<Bytes>("garbage-size")},
                  parameters.count("steps"),
                  parameters.number("visitors"),
                  parameters.number("collections")},
        seed_(context.seed),
        graph_(mutator, parameters.get<Bytes>("graph-size"), context.threads) {
    // No other thread exists yet, so there is no sweep to keep out.
    HeldTwins held{};
    Walker builder(mutator, graph_, held, settings_.walker, seed_);
    for (std::uint64_t left = how_many_fit(kBytesPerVertex, parameters.get<Bytes>("graph-size"));
         left > 0; --left) {
      builder.take(Step::Walk);
      builder.take(Step::Grow);
    }
  }

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    return std::make_unique<ShadowClient>(mutator, graph_, settings_, thread, fold(seed_, thread));
  }

  std::uint64_t audit(Mutator& mutator) override { return graph_.audit(mutator); }

  std::vector<Figure> figures() const override {
    return {{"vertices-made", static_cast<double>(graph_.mirror().vertices_made())},
            {"reachable-share", graph_.mirror().mean_reachable_share()}};
  }

 private:
  ShadowSettings settings_;
  std::uint64_t seed_;
  Graph graph_;
};

void resolve_shadow(Parameters& parameters, const WorkloadContext& context) {
  parameters.set_unless_given(
      "graph-size", std::clamp(live_target(parameters, context), kSmallestGraph, kLargestGraph));
  parameters.set_unless_given("large-size", context.region_size.bytes() * 2);
}

Parameter focus_parameter() {
  const auto steps = names_of(Step{});
  Parameter focus{"focus", std::string("none"), "The kind of step that makes up half of all"};
  focus.choices.assign(steps.begin(), steps.end());
  focus.choices.emplace_back("none");
  return focus;
}

}  // namespace
}  // namespace shadow

WorkloadType shadow_workload() {
  return {
      .name = "shadow",
      .summary = "A shared random graph, checked at every step against a mirror outside the heap",
      .parameters = {live_parameter(20, "graph-size"),
                     {"graph-size", 1_MiB, "The most that the graph may hold",
                      shadow::kSmallestGraph, shadow::kLargestGraph},
                     probability_parameter("large-share", 0.005,
                                           "Chance that a new vertex has a large array"),
                     {"large-size", 512_KiB,
                      "The most that a large array holds; two regions unless given", Bytes(64),
                      1_GiB},
                     {"garbage-size", Bytes(128), "Mean size of the array that each step drops",
                      Bytes(0), 1_GiB},
                     count_parameter("steps", 32, "Steps in an op", 1, 1'000'000),
                     shadow::focus_parameter(),
                     probability_parameter("visitors", 0.02,
                                           "Chance that an op runs on a short-lived thread"),
                     probability_parameter("collections", 0,
                                           "Chance that an op first asks for a global cycle")},
      .resolve = shadow::resolve_shadow,
      .default_rate = [](const Parameters&) { return 10'000.0; },
      .set_up = set_up_as<shadow::Shadow>,
  };
}

}  // namespace evaclab
