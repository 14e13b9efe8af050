#include "mutators/shadow/mirror.hpp"

#include <algorithm>
#include <utility>

namespace evaclab::shadow {
namespace {

constexpr std::uint64_t kFewestStepsBetweenSweeps = 512;
constexpr std::uint64_t kNanosecondsToSweepTwin = 40;

}  // namespace

Mirror::Session::Session(Mirror& mirror, Mutator& mutator, std::uint64_t steps)
    : mirror_(mirror), mutator_(mutator) {
  const Parked parked(mutator);
  platform::Lock lock(mirror.mutex_);
  while (mirror.steps_until_sweep_ == 0) {
    if (mirror.sessions_ == 0) {
      mirror.sweep();
    } else {
      mirror.sessions_ended_.wait(lock);
    }
  }
  mirror.steps_until_sweep_ -= std::min(steps, mirror.steps_until_sweep_);
  ++mirror.sessions_;
}

Mirror::Session::~Session() {
  const Parked parked(mutator_);
  const platform::Lock lock(mirror_.mutex_);
  if (--mirror_.sessions_ == 0) mirror_.sessions_ended_.notify_all();
}

Twin* Mirror::add(Shape shape) {
  // Nobody polls under this lock, and no sweep runs, so the caller need not park.
  const platform::Lock lock(mutex_);
  if (used_ + shape.size(layout_) > capacity_) return nullptr;
  used_ += shape.size(layout_);
  return twins_.emplace_back(std::make_unique<Twin>(next_id_++, shape)).get();
}

double Mirror::mean_reachable_share() const {
  return reachable_in_all_sweeps_ / (capacity_ * std::max<std::uint64_t>(sweeps_, 1));
}

void Mirror::sweep() {
  ++sweeps_;
  used_ = Bytes();
  std::vector<Twin*> pending;
  const auto reach = [&](Twin* twin) {
    if (twin != nullptr && std::exchange(twin->last_sweep, sweeps_) != sweeps_) {
      pending.push_back(twin);
    }
  };
  std::ranges::for_each(globals_, reach);
  for (const HeldTwins& held : held_) std::ranges::for_each(held, reach);
  while (!pending.empty()) {
    const Twin* const twin = pending.back();
    pending.pop_back();
    used_ += twin->shape.size(layout_);
    std::ranges::for_each(twin->edges, reach);
  }
  Mutator::compute(twins_.size() * kNanosecondsToSweepTwin);
  std::erase_if(twins_, [&](const auto& twin) { return twin->last_sweep != sweeps_; });
  reachable_in_all_sweeps_ += used_;
  steps_until_sweep_ = kFewestStepsBetweenSweeps + twins_.size();
}

}  // namespace evaclab::shadow
