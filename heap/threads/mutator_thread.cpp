#include "heap/threads/mutator_thread.hpp"

namespace evaclab {

MutatorThread::MutatorThread(FastState& state, std::string thread_name)
    : fast(state),
      name(std::move(thread_name)),
      // An empty TLAB must not end at null, which would ask for a pause.
      tlab_start_(state.regions.object(Ref::Null)->address()),
      tlab_end_(tlab_start_) {
  fast.top = tlab_start_;
  fast.roots_top = shadow_stack_.as<Object*>();
  fast.roots_end = fast.roots_top + kShadowStackSize.count() / sizeof(std::uintptr_t);
  fast.overwritten_top = overwritten_.data();
  fast.overwritten_end = overwritten_.data() + platform::scaled_down(overwritten_.size(), 1UL);
}

void MutatorThread::start_tlab(WordRange words) {
  retire_tlab();
  fast.top = tlab_start_ = words.data();
  tlab_end_ = words.data() + words.size();
}

void MutatorThread::retire_tlab() {
  if (tlab_start_ == tlab_end_) return;
  const Words used = distance(tlab_start_, fast.top);
  allocated_ += used;
  tlab_use_ = std::max(used, tlab_use_ / 2);
  fill(fast.top, tlab_room());
  tlab_start_ = tlab_end_ = fast.top;
  publish_allocation();
  // Relaxed: either this is the thread itself, or it is stopped and restores the limit on waking.
  fast.limit.store(nullptr, std::memory_order_relaxed);
}

void MutatorThread::start_large_object(WordRange words) {
  pending = Object::at(words.data());
  pending->set_header(Header::of(ObjectKind::DataArray, Bytes(words.size_bytes()) - kWordSize));
  allocated_ += Words(words.size());
  publish_allocation();
}

std::span<const Ref> MutatorThread::take_overwritten() {
  const std::span<const Ref> entries = overwritten();
  fast.overwritten_top = overwritten_.data();
  return entries;
}

}  // namespace evaclab
