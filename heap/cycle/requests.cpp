#include "heap/cycle/requests.hpp"

#include <algorithm>
#include <iterator>

namespace evaclab {

bool Requests::submit(Errand& errand) {
  platform::Lock lock(mutex_);
  errands_.push_back(&errand);
  recount();
  submitted_.notify_one();
  while (!errand.granted) errand.answered.wait(lock);
  return *errand.granted;
}

void Requests::note_allocation(Bytes allocated) {
  if (allocated < wake_at_.load()) return;
  {
    const platform::Lock lock(mutex_);
    wake_at_.store(kNever);
    woken_.store(true);
  }
  submitted_.notify_one();
}

void Requests::close() {
  const platform::Lock lock(mutex_);
  closed_.store(true);
  submitted_.notify_one();
}

std::vector<Errand*> Requests::errands(Errand::Kind kind) const {
  std::vector<Errand*> found;
  if (!has_errands()) return found;
  const platform::Lock lock(mutex_);
  std::ranges::copy_if(errands_, std::back_inserter(found),
                       [kind](const Errand* errand) { return errand->kind == kind; });
  return found;
}

void Requests::answer(Errand& errand, bool granted) {
  const platform::Lock lock(mutex_);
  errand.granted = granted;
  std::erase(errands_, &errand);
  recount();
  errand.answered.notify_one();
}

void Requests::wake_at(Bytes allocated) {
  woken_.store(false);
  wake_at_.store(allocated);
}

void Requests::wait_until(Instant deadline) {
  platform::Lock lock(mutex_);
  while (!has_errands() && !was_woken() && !is_closed() && platform::now() < deadline) {
    submitted_.wait_until(lock, deadline);
  }
}

void Requests::recount() {
  errand_count_.store(errands_.size());
  stalls_.store(
      static_cast<std::size_t>(std::ranges::count(errands_, Errand::Kind::Memory, &Errand::kind)));
}

}  // namespace evaclab
