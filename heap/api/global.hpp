#pragma once

#include "heap/api/mutator.hpp"

namespace evaclab {

/// A slot outside the heap that the collector treats as a root. It must not outlive its heap.
class GlobalSlot {
 public:
  explicit GlobalSlot(Heap& heap);
  GlobalSlot(const GlobalSlot&) = delete;
  GlobalSlot& operator=(const GlobalSlot&) = delete;
  ~GlobalSlot();

  Slot& get() const { return *slot_; }

 private:
  Heap& heap_;
  Slot* slot_;
};

/// A root that all threads share. Pauses mark and heal it, so it needs no barrier.
template <class T>
class Global {
 public:
  explicit Global(Heap& heap) : slot_(heap) {}

  Ptr<T> load(Mutator& mutator) const {
    return mutator.stamped<T>(mutator.regions.object(slot_.get().load()));
  }
  void store(Mutator& /*mutator*/, Ptr<T> value) { slot_.get().store(value.ref()); }

 private:
  GlobalSlot slot_;
};

}  // namespace evaclab
