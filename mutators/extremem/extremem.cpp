#include <algorithm>
#include <memory>

#include "mutators/built_in.hpp"
#include "mutators/extremem/servers.hpp"
#include "mutators/extremem/visits.hpp"

namespace evaclab {
namespace extremem {
namespace {

constexpr Duration kNever = Duration::max();

/// A request starts a visit. Decisions, chores and rebuilds are follow-ups.
class ShopClient : public Client {
 public:
  ShopClient(Mutator& mutator, Shop& shop, Duration think_time, unsigned thread,
             const WorkloadContext& context)
      : visits_(mutator, shop, think_time, fold(context.seed, std::uint64_t{2} * thread)),
        servers_(mutator, shop, thread, context.threads,
                 fold(context.seed, std::uint64_t{2} * thread + 1)) {
    if (shop.settings.locking == Locking::Phased && thread + 1 == context.threads) {
      rebuilder_.emplace(mutator, std::array<Table*, 2>{&shop.customers, &shop.products},
                         shop.settings.rebuild_interval);
    }
  }

  Operation serve(const Request& request) override {
    visits_.prepare(request);
    return operation_of(Activity::Prepare);
  }

  std::optional<Duration> next_follow_up() const override {
    const Duration due =
        std::min({visits_.next_decision().value_or(kNever), servers_.next_chore().value_or(kNever),
                  rebuilder_ ? rebuilder_->due() : kNever});
    return due == kNever ? std::nullopt : std::optional(due);
  }

  Operation follow_up() override {
    const std::optional<Duration> due = next_follow_up();
    if (due == visits_.next_decision()) return operation_of(visits_.decide());
    if (due == servers_.next_chore()) return operation_of(servers_.do_chore());
    rebuilder_->step();
    return operation_of(Activity::Rebuild);
  }

  std::uint64_t checksum() const override { return visits_.checksum(); }

 private:
  Visits visits_;
  Servers servers_;
  std::optional<Rebuilder> rebuilder_;
};

class Extremem : public Workload {
 public:
  Extremem(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : context_(context), shop_(mutator, parameters, Random(context.seed)) {}

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    return std::make_unique<ShopClient>(mutator, shop_, think_time(), thread, context_);
  }

  std::uint64_t audit(Mutator& mutator) override {
    std::uint64_t digest = shop_.dictionary.audit(mutator);
    digest = fold(digest, shop_.products.audit(mutator));
    digest = fold(digest, shop_.customers.audit(mutator));
    return fold(digest, shop_.accounts.audit(mutator));
  }

  std::vector<Figure> figures() const override {
    const auto visits = static_cast<double>(shop_.visits.load());
    if (visits == 0) return {};
    return {{"candidates-per-query", static_cast<double>(shop_.candidates.load()) / visits},
            {"reviews-per-visit", static_cast<double>(shop_.reviews.load()) / visits}};
  }

 private:
  /// Another rate scales the period and the think time together, so as many customers think.
  Duration think_time() const {
    const double scale = shop_.settings.visits_per_second() / context_.rate;
    return from_seconds(
        std::min(to_seconds(shop_.settings.think_time) * scale, to_seconds(kLongestTime)));
  }

  WorkloadContext context_;
  Shop shop_;
};

}  // namespace
}  // namespace extremem

WorkloadType extremem_workload() {
  return {
      .name = "extremem",
      .summary = "An online shop whose objects have five lifetimes, after Extremem",
      .parameters = extremem::declare_parameters(),
      .operations = name_list<extremem::Activity>(),
      .resolve =
          [](Parameters& parameters, const WorkloadContext& context) {
            extremem::choose_sizes(parameters, context);
            extremem::reject_contradictions(parameters);
          },
      .default_rate =
          [](const Parameters& parameters) {
            return extremem::Settings(parameters).visits_per_second();
          },
      .set_up = set_up_as<extremem::Extremem>,
  };
}

}  // namespace evaclab
