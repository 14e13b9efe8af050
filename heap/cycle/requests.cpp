#include "heap/cycle/requests.hpp"

#include <algorithm>
#include <iterator>

namespace evaclab {

bool Requests::submit(Errand& errand) {
  platform::Lock lock(mutex_);
  errands_.push_back(&errand);
  errand_count_.fetch_add(1);
  if (errand.kind == Errand::Kind::Memory) stalls_.fetch_add(1);
  submitted_.notify_one();
  while (!errand.delivered) errand.delivery.wait(lock);
  return errand.granted;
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

void Requests::answer(std::span<Errand* const> errands, bool granted) {
  if (errands.empty()) return;
  const platform::Lock lock(mutex_);
  for (Errand* errand : errands) {
    errand->answered = true;
    errand->granted = granted;
    answered_.push_back(errand);
    if (errand->kind == Errand::Kind::Memory) stalls_.fetch_sub(1);
  }
  std::erase_if(errands_, [](const Errand* errand) { return errand->answered; });
  errand_count_.store(errands_.size());
}

void Requests::deliver_answers() {
  const platform::Lock lock(mutex_);
  for (Errand* errand : answered_) {
    errand->delivered = true;
    errand->delivery.notify_one();
  }
  answered_.clear();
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

}  // namespace evaclab
