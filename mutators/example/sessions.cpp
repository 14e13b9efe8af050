#include "mutators/plugin.hpp"

using namespace evaclab;

/// A managed object with one reference. References come first.
struct Click : Record<1> {
  explicit Click(Ptr<Click> before) : previous(before), number(before ? before->number + 1 : 1) {}
  Field<Click> previous;
  std::uint64_t number;
};

/// One thread's share: each request adds a click to a random session, or starts it afresh.
struct Visitor : Client {
  Visitor(Mutator& thread, Ptr<RefArray<Click>> table, std::uint64_t seed)
      : mutator(thread), sessions(thread, table), random(seed) {}

  Operation serve(const Request& /*request*/) override {
    const std::size_t session = random.below(sessions->length());
    const Ptr<Click> last = random.chance(0.1) ? nullptr : mutator.load(sessions, session);
    const Ptr<Click> click = mutator.make<Click>(last);  // May collect: `last` is stale from here.
    mutator.store(sessions, session, click);
    digest = fold(digest, click->number);
    return Operation{};
  }
  std::uint64_t checksum() const override { return digest; }

  Mutator& mutator;
  Rooted<RefArray<Click>> sessions;
  Random random;
  std::uint64_t digest = 0;
};

/// What the threads share. The constructor is the set-up.
struct Site : Workload {
  Site(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : sessions(mutator.heap()), seed(context.seed) {
    sessions.store(mutator, mutator.make_refs<Click>(parameters.count("sessions")));
  }
  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    return std::make_unique<Visitor>(mutator, sessions.load(mutator), fold(seed, thread));
  }
  std::uint64_t audit(Mutator& mutator) override { return sessions.load(mutator)->length(); }

  Global<RefArray<Click>> sessions;
  std::uint64_t seed;
};

void evaclab_add_workloads(std::vector<WorkloadType>& workloads) {
  workloads.push_back({
      .name = "sessions",
      .summary = "Chains of clicks that grow and are dropped at random",
      .parameters = {count_parameter("sessions", 100'000, "Open sessions", 1, 100'000'000)},
      .default_rate = [](const Parameters&) { return 1'000'000.0; },
      .set_up = set_up_as<Site>,
  });
}
