#include "heap/threads/world.hpp"

#include <fmt/core.h>

#include <utility>

namespace evaclab {

void World::attach(MutatorThread& thread) {
  platform::Lock lock(mutex_);
  while (stopping_.load()) resumed_.wait(lock);
  thread.id = static_cast<MutatorId>(attached_++);
  thread.fast.barriers = barriers_;
  thread.fast.remembered = remembered_;
  threads_.push_back(&thread);
  thread_count_.store(threads_.size());
  running_.fetch_add(1);
}

void World::detach(MutatorThread& thread) {
  const platform::Lock lock(mutex_);
  std::erase(threads_, &thread);
  allocated_by_detached_ += thread.allocated();
  thread_count_.store(threads_.size());
  if (running_.fetch_sub(1) == 1) all_stopped_.notify_one();
}

void World::park(MutatorThread& thread, Activity activity) {
  thread.activity.store(activity, std::memory_order_relaxed);
  thread.publish_allocation();
  leave_running();
}

void World::unpark(MutatorThread& thread) {
  running_.fetch_add(1);
  thread.activity.store(Activity::Running, std::memory_order_relaxed);
  poll(thread);
}

void World::poll(MutatorThread& thread) {
  if (stopping_.load()) {
    platform::Lock lock(mutex_);
    if (stopping_.load()) {
      thread.activity.store(Activity::AtSafepoint, std::memory_order_relaxed);
      const std::uint64_t ended = pauses_ended_.load();
      const auto released = [&] { return pauses_ended_.load() != ended; };
      ++waiting_;
      if (running_.fetch_sub(1) == 1) all_stopped_.notify_one();
      lock.unlock();
      if (has_spare_cores()) platform::spin_briefly(released);
      if (!released()) {
        lock.lock();
        while (!released()) resumed_.wait(lock);
      }
      thread.activity.store(Activity::Running, std::memory_order_relaxed);
    }
  }
  arm(thread);
}

void World::arm(MutatorThread& thread) {
  thread.fast.limit.store(thread.tlab_end());
  if (stopping_.load()) thread.fast.limit.store(nullptr);
}

void World::leave_running() {
  if (running_.fetch_sub(1) == 1 && stopping_.load()) {
    const platform::Lock lock(mutex_);
    all_stopped_.notify_one();
  }
}

Slot* World::add_global() {
  const platform::Lock lock(globals_mutex_);
  if (unused_globals_.empty()) return &globals_.emplace_back(Ref::Null);
  Slot* const slot = unused_globals_.back();
  unused_globals_.pop_back();
  return slot;
}

void World::remove_global(Slot* slot) {
  const platform::Lock lock(globals_mutex_);
  slot->store(Ref::Null);
  unused_globals_.push_back(slot);
}

Bytes World::allocated() const {
  const platform::Lock lock(mutex_);
  Bytes total = allocated_by_detached_;
  for (const MutatorThread* thread : threads_) {
    total += thread->published_allocation.load(std::memory_order_relaxed);
  }
  return total;
}

std::string World::describe() const {
  const platform::Lock lock(mutex_);
  std::string text;
  for (const MutatorThread* thread : threads_) {
    const Activity activity = thread->activity.load(std::memory_order_relaxed);
    const bool awaited = activity == Activity::Running && stopping_.load();
    text += fmt::format("{}: {}{}\n", thread->name, name_of(activity),
                        awaited ? ", and a pause is waiting for it to poll" : "");
  }
  return text;
}

void World::stop() {
  platform::Lock lock(mutex_);
  stopping_.store(true);
  for (MutatorThread* thread : threads_) thread->fast.limit.store(nullptr);
  lock.unlock();

  const auto stopped = [&] { return running_.load() == 0; };
  if (has_spare_cores()) platform::spin_briefly(stopped);
  lock.lock();
  while (!stopped()) all_stopped_.wait(lock);
  globals_mutex_.lock();
}

void World::resume() {
  latest_release_.store(platform::now());
  globals_mutex_.unlock();
  {
    const platform::Lock lock(mutex_);
    // Counting them as running now keeps the next pause from starting before they have moved.
    running_.fetch_add(std::exchange(waiting_, 0));
    stopping_.store(false);
    pauses_ended_.fetch_add(1);
  }
  resumed_.notify_all();
}

void World::set_barriers(BarrierState barriers, BitView remembered) {
  barriers_ = barriers;
  remembered_ = remembered;
  for (MutatorThread* thread : threads_) {
    thread->fast.barriers = barriers;
    thread->fast.remembered = remembered;
  }
}

std::vector<Ref> World::roots() {
  std::vector<Ref> found;
  update_roots([&](Ref root) { return found.emplace_back(root); });
  return found;
}

}  // namespace evaclab
