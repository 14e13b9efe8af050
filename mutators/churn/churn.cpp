#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include "heap/api/global.hpp"
#include "mutators/built_in.hpp"
#include "mutators/churn/churner.hpp"

namespace evaclab {
namespace churn {
namespace {

/// Zipf's law, scaled to a mean of one.
std::vector<double> thread_weights(unsigned threads, double skew) {
  std::vector<double> weights;
  for (unsigned rank = 1; rank <= threads; ++rank) weights.push_back(std::pow(rank, -skew));
  const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / threads;
  for (double& weight : weights) weight /= mean;
  return weights;
}

/// Builds each thread's steady state. What does not fill a whole object passes to the next thread.
class ShardBuilder {
 public:
  ShardBuilder(Mutator& mutator, const Load& load, std::uint64_t seed)
      : mutator_(mutator), load_(load), random_(seed) {}

  Ptr<Shard> build(Bytes long_live, Bytes middle_live) {
    const Rooted shard(mutator_, mutator_.make<Shard>());
    mutator_.store(shard, &Shard::long_lived, make_graph(cells_for(long_live, long_left_over_)));
    mutator_.store(shard, &Shard::middle_lived,
                   make_middle_lived(cells_for(middle_live, middle_left_over_)));
    mutator_.store(shard, &Shard::leaked, mutator_.make<Queue<Cell>>());
    return shard;
  }

 private:
  std::uint64_t cells_for(Bytes live, double& left_over) const {
    const bool has_slot = load_.shape == Shape::Flat || load_.shape == Shape::Random;
    left_over += live / (load_.kept_sizes.mean_with_cell() + Bytes(has_slot ? sizeof(Slot) : 0));
    const double whole = std::floor(left_over);
    left_over -= whole;
    return static_cast<std::uint64_t>(whole);
  }

  Ptr<Cell> make_cell_among_garbage() {
    const Bytes size = load_.kept_sizes.draw(random_);
    garbage_.settle(size.as_double() * load_.set_up_garbage, [&] {
      const Bytes garbage = load_.garbage_sizes.draw(random_);
      return size_of(mutator_, make_blank_payload(mutator_, garbage)).as_double();
    });
    return make_cell(mutator_, size, random_);
  }

  Ptr<GraphRoot> make_graph(std::uint64_t cells) {
    if (cells == 0) return nullptr;
    const std::uint64_t at_first = share_of_cells(cells, load_.live_profile.level_at({}));
    const Rooted root(mutator_, mutator_.make<GraphRoot>(at_first));
    const std::unique_ptr<Graph> graph = Graph::of(load_.shape, mutator_, root, random_);
    graph->build([&] { return make_cell_among_garbage(); });
    if (at_first < cells) graph->make_room_for(cells);
    return root;
  }

  Ptr<Vector<Cell>> make_middle_lived(std::uint64_t cells) {
    const Rooted all(mutator_, vector::make<Cell>(mutator_));
    for (std::uint64_t made = 0; made < cells; ++made) {
      const double part =
          (static_cast<double>(made) + random_.fraction()) / static_cast<double>(cells);
      const Ptr<Cell> cell = make_cell_among_garbage();
      cell->expiry = from_seconds(to_seconds(load_.middle_lifetime) * part);
      vector::push_back(mutator_, all, cell);
    }
    return all;
  }

  Mutator& mutator_;
  Load load_;
  Random random_;
  Debt garbage_;
  // A half rounds the totals to the nearest object.
  double long_left_over_ = 0.5;
  double middle_left_over_ = 0.5;
};

class Churn : public Workload {
 public:
  Churn(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : load_(parameters),
        seed_(context.seed),
        weights_(thread_weights(context.threads, load_.skew)),
        shards_(mutator.heap()) {
    const Bytes middle_live = std::min(load_.middle_live(context.rate), load_.live);
    const Rooted shards(mutator, mutator.make_refs<Shard>(context.threads));
    ShardBuilder builder(mutator, load_, seed_);
    for (unsigned thread = 0; thread < context.threads; ++thread) {
      const double part = weights_[thread] / context.threads;
      mutator.store(
          shards, thread,
          builder.build((load_.live - middle_live).scaled(part), middle_live.scaled(part)));
    }
    shards_.store(mutator, shards);
  }

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    const double large_weight = thread == 0 ? static_cast<double>(weights_.size()) : 0;
    return std::make_unique<Churner>(mutator, load_, mutator.load(shards_.load(mutator), thread),
                                     weights_[thread], large_weight, fold(seed_, thread));
  }

  Duration reschedule(Duration steady) const override {
    return load_.rate_profile.varies() ? load_.rate_profile.when(steady)
                                       : load_.schedule.when(steady);
  }

  std::uint64_t audit(Mutator& mutator) override {
    std::uint64_t digest = 0;
    const auto check_cell = [&](Ptr<Cell> cell) {
      checked_payload(mutator, cell);
      digest = fold(digest, cell->stamp);
    };
    Random unused(seed_);
    for (std::size_t thread = 0; thread < weights_.size(); ++thread) {
      const Rooted shard(mutator, mutator.load(shards_.load(mutator), thread));
      vector::for_each(mutator, mutator.load(shard, &Shard::middle_lived), check_cell);
      queue::for_each(mutator, mutator.load(shard, &Shard::leaked), check_cell);
      if (const Ptr<GraphRoot> root = mutator.load(shard, &Shard::long_lived)) {
        digest = fold(digest, Graph::of(load_.shape, mutator, root, unused)->audit());
      }
    }
    return digest;
  }

 private:
  Load load_;
  std::uint64_t seed_;
  std::vector<double> weights_;
  Global<RefArray<Shard>> shards_;
};

}  // namespace
}  // namespace churn

WorkloadType churn_workload() {
  return {
      .name = "churn",
      .summary = "A load stated directly: allocation rate, live size, object sizes and lifetimes",
      .parameters = churn::declare_parameters(),
      .operations = {"allocate", "expire"},
      .resolve = churn::resolve,
      .default_rate =
          [](const Parameters& parameters) { return churn::Load(parameters).default_rate; },
      .set_up = set_up_as<churn::Churn>,
      .changes_over_time =
          [](const Parameters& parameters) {
            const churn::Load load(parameters);
            return load.schedule.pattern != churn::Pattern::Steady || load.rate_profile.varies() ||
                   load.live_profile.varies() || parameters.number("leak-rate") > 0;
          },
      .shrink = churn::shrink,
  };
}

}  // namespace evaclab
