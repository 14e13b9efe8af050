#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "heap/object/reference.hpp"

namespace evaclab {

/// The marking that nobody has claimed: edges to objects that may be unmarked, and large arrays.
class MarkQueue {
 public:
  static constexpr std::size_t kShare = 1024;

  struct Claim {
    /// How many edges were written.
    std::size_t edges = 0;
    std::span<Slot> slice;
  };

  void push(std::span<const Ref> edges) {
    if (edges.empty()) return;
    const platform::Lock lock(mutex_);
    edges_.insert(edges_.end(), edges.begin(), edges.end());
  }

  void push_array(std::span<Slot> slots) {
    const platform::Lock lock(mutex_);
    arrays_.push_back(slots);
  }

  /// Takes up to `kShare` edges, or else as many slots. Edges go first, to keep the queue short.
  Claim claim(Ref* edges) {
    const platform::Lock lock(mutex_);
    const std::size_t share = platform::scaled_down(kShare, 32UL);
    if (!edges_.empty()) {
      // Half, because a few edges may lead to most of the heap.
      const std::size_t count = std::min(share, (edges_.size() + 1) / 2);
      std::ranges::copy(std::span(edges_).last(count), edges);
      edges_.resize(edges_.size() - count);
      return {.edges = count};
    }
    if (arrays_.empty()) return {};
    const std::span<Slot> slice = arrays_.back().first(std::min(share, arrays_.back().size()));
    arrays_.back() = arrays_.back().subspan(slice.size());
    if (arrays_.back().empty()) arrays_.pop_back();
    return {.slice = slice};
  }

  bool empty() const {
    const platform::Lock lock(mutex_);
    return edges_.empty() && arrays_.empty();
  }

  void clear() {
    const platform::Lock lock(mutex_);
    edges_.clear();
    arrays_.clear();
  }

 private:
  mutable platform::Mutex mutex_;
  std::vector<Ref> edges_;
  std::vector<std::span<Slot>> arrays_;
};

}  // namespace evaclab
