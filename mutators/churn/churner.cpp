#include "mutators/churn/churner.hpp"

#include <utility>

#include "heap/api/parked.hpp"
#include "mutators/sizing.hpp"

namespace evaclab::churn {
namespace {

constexpr Bytes kSlice = 4_KiB;
/// A follow-up waits this part of a lifetime for a request to do its work.
constexpr int kExpirySlack = 32;
/// A thread that keeps pace makes up for this much, since timers wake it late.
constexpr Duration kPaceSlack = std::chrono::microseconds(100);

}  // namespace

Churner::Churner(Mutator& mutator, const Load& load, Ptr<Shard> shard, double weight,
                 double large_weight, std::uint64_t seed)
    : mutator_(mutator),
      load_(load),
      random_(seed),
      middle_lived_(mutator, mutator.load(shard, &Shard::middle_lived)),
      leaked_(mutator, mutator.load(shard, &Shard::leaked)),
      slices_(how_many_fit(kSlice, load.op_size.scaled(weight))),
      stores_per_op_(load.stores_per_op * weight) {
  if (const Ptr<GraphRoot> root = mutator.load(shard, &Shard::long_lived)) {
    graph_ = Graph::of(load.shape, mutator, root, random_);
    graph_->confine_to(load.hot_share);
  }
  for (const Fate fate : all_of<Fate>()) {
    const bool large = fate == Fate::LargeArray;
    bytes_per_slice_[fate] = load.op_size.as_double() * load.shares[fate] *
                             (large ? large_weight : weight) / static_cast<double>(slices_);
    // Or all threads would begin with an object of each kind.
    const SizeRange& sizes = fate == Fate::Garbage ? load.garbage_sizes : load.kept_sizes;
    bytes_[fate].prepay((large ? load.large_size : sizes.mean()).as_double() * random_.fraction());
  }
  expire(Duration::min());
}

Operation Churner::serve(const Request& request) {
  if (load_.keeps_pace) keep_pace(request.scheduled);
  expire(request.scheduled);
  const Duration now = request.scheduled;
  const bool dense = load_.dense_share > 0 && dense_clump_.comes(now, load_.dense_period);
  const bool saving_up = !clump_.comes(now, load_.clump_period) && !dense;
  if (dense) {
    dense_level_ = load_.live_profile.level_at(now);
    for (const Fate fate : all_of<Fate>()) bytes_[fate].prepay(-std::exchange(for_dense_[fate], 0));
  }
  if (graph_ && !saving_up && load_.live_profile.varies()) follow_live_profile(now);
  for (std::uint64_t slice = 0; slice < slices_; ++slice) {
    for (const Fate fate : all_of<Fate>()) {
      const bool clumps = fate == Fate::Middle || fate == Fate::Long;
      const double later = clumps ? bytes_per_slice_[fate] * load_.dense_share : 0;
      for_dense_[fate] += later;
      bytes_[fate].prepay(later - bytes_per_slice_[fate]);
      if (!clumps || !saving_up)
        bytes_[fate].settle(0, [&] { return allocate(fate, now).as_double(); });
    }
  }
  if (graph_) {
    stores_.settle(stores_per_op_, [&] {
      mutator_.poll();
      graph_->mutate();
      return 2.0;
    });
  }
  digest_ = fold(digest_, random_.next());
  return Operation{0};
}

void Churner::keep_pace(Duration scheduled) {
  const Instant now = platform::now();
  pace_origin_ = std::max(pace_origin_.value_or(now - scheduled), now - scheduled - kPaceSlack);
  if (*pace_origin_ + scheduled <= now) return;
  const Parked parked(mutator_);
  platform::sleep_until(*pace_origin_ + scheduled);
}

/// Growth takes the place of garbage, so the rate stays as stated.
void Churner::follow_live_profile(Duration now) {
  const double level = load_.live_profile.level_at(now);
  graph_->hold(level + (dense_level_ - level) * load_.dense_share, [&] {
    const Bytes size = load_.kept_sizes.draw(random_);
    bytes_[Fate::Garbage].prepay((size + Bytes(sizeof(Cell))).as_double());
    return make_cell(mutator_, size, random_);
  });
}

Bytes Churner::allocate(Fate fate, Duration now) {
  if (fate == Fate::Long && graph_) return graph_->renew();
  if (fate != Fate::Middle && fate != Fate::Leaked) {
    const Bytes size =
        fate == Fate::LargeArray ? load_.large_size : load_.garbage_sizes.draw(random_);
    make_blank_payload(mutator_, size);
    return size;
  }
  const Bytes size = load_.kept_sizes.draw(random_);
  const Ptr<Cell> cell = make_cell(mutator_, size, random_);
  if (fate == Fate::Leaked) {
    queue::push(mutator_, leaked_.get(), cell);
  } else {
    cell->expiry = now + load_.middle_lifetime;
    if (!next_expiry_) next_expiry_ = cell->expiry;
    vector::push_back(mutator_, middle_lived_, cell);
  }
  return size + Bytes(sizeof(Cell));
}

void Churner::expire(Duration now) {
  for (next_expiry_.reset(); middle_lived_->size > 0 && !next_expiry_; mutator_.poll()) {
    const Ptr<Cell> oldest = vector::at(mutator_, middle_lived_.get(), 0);
    if (oldest->expiry > now) {
      next_expiry_ = oldest->expiry;
    } else {
      checked_payload(mutator_, oldest);
      digest_ = fold(digest_, vector::pop_front(mutator_, middle_lived_.get())->stamp);
    }
  }
}

std::optional<Duration> Churner::next_follow_up() const {
  if (!next_expiry_) return std::nullopt;
  return *next_expiry_ + load_.middle_lifetime / kExpirySlack;
}

Operation Churner::follow_up() {
  expire(next_follow_up().value());
  return Operation{1};
}

}  // namespace evaclab::churn
