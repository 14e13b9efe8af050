#pragma once

#include <algorithm>

#include "mutators/plugin.hpp"

namespace evaclab {

/// The built-in choice of regions with one decision changed: their order. Where the budget does
/// not reach, the youngest regions wait, and their objects get more time to die.
struct OldestFirst : Wrapper<CollectionSetPolicy> {
  using Wrapper::Wrapper;

  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    RegionChoice choice = Wrapper::choose(snapshot);
    std::ranges::stable_sort(choice.evacuate, std::greater(), &RegionSnapshot::age);
    return choice;
  }
};

inline void add_oldest_first(PolicyRegistry& policies) {
  policies.add<OldestFirst>({
      .name = "oldest-first",
      .summary = "The regions of garbage-first, but the oldest before the emptiest.",
      .wraps = "garbage-first",
  });
}

}  // namespace evaclab
