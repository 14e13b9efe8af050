#pragma once

#include <utility>

#include "heap/space/slot_set.hpp"

namespace evaclab {

/// The old slots that may refer to young objects. Young marking swaps the two sets and moves what
/// still counts from `previous` to `current`, so it never clears a bit that a mutator is setting.
class RememberedSet {
 public:
  RememberedSet(Bytes heap_extent, Mode mode) : first_(heap_extent), second_(heap_extent) {
    if (mode != Mode::Generational) return;
    first_.pre_touch();
    second_.pre_touch();
  }

  const SlotSet& current() const { return *current_; }
  /// Empty except while young marking finds its roots.
  const SlotSet& previous() const { return *previous_; }
  void swap() { std::swap(current_, previous_); }

  void clear(const Region& region) const {
    first_.clear(region.contents());
    second_.clear(region.contents());
  }

 private:
  SlotSet first_;
  SlotSet second_;
  SlotSet* current_ = &first_;
  SlotSet* previous_ = &second_;
};

}  // namespace evaclab
