#include "harness/engines/driver/control.hpp"

namespace evaclab {

void Control::enter(Stage stage, Instant start) {
  const platform::Lock lock(mutex_);
  if (stage <= this->stage()) return;
  if (this->stage() == Stage::SettingUp) load_start_ = start;
  if (stage == Stage::Measuring) window_start_ = start;
  stage_.store(stage);
  stage_changed_.notify_all();
}

void Control::rest(Stage seen, Instant deadline) {
  platform::Lock lock(mutex_);
  if (stage() != seen) return;
  if (deadline == Instant::max()) {
    stage_changed_.wait(lock);
    return;
  }
  resting_.fetch_add(1);
  stage_changed_.wait_until(lock, deadline);
  resting_.fetch_sub(1);
}

void Control::arrive(Milestone milestone) {
  const platform::Lock lock(mutex_);
  ++arrivals_[milestone];
  arrived_.notify_one();
}

bool Control::take_arrivals(Milestone milestone, unsigned count, Instant deadline) {
  platform::Lock lock(mutex_);
  if (arrivals_[milestone] < count) arrived_.wait_until(lock, deadline);
  if (arrivals_[milestone] < count) return false;
  arrivals_[milestone] -= count;
  return true;
}

}  // namespace evaclab
