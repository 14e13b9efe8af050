#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "heap/base/units.hpp"

namespace evaclab {

/// Where a search of the heap starts.
enum class From { Bottom, Top };

/// An amount for each region, and the first region that has enough, both in logarithmic time.
template <class Amount>
class AmountIndex {
 public:
  explicit AmountIndex(std::size_t id_limit)
      : first_leaf_(std::bit_ceil(id_limit)), largest_(2 * first_leaf_) {}

  Amount operator[](RegionId id) const { return largest_[first_leaf_ + index_of(id)]; }
  Amount largest() const { return largest_[1]; }

  void set(RegionId id, Amount amount) {
    for (std::size_t node = first_leaf_ + index_of(id); node > 0 && largest_[node] != amount;
         node /= 2) {
      largest_[node] = amount;
      amount = std::max(amount, largest_[node ^ 1U]);
    }
  }

  /// `least` must not be zero.
  std::optional<RegionId> first(From end, Amount least) const {
    if (largest() < least) return std::nullopt;
    std::size_t node = 1;
    while (node < first_leaf_) {
      node = 2 * node + (end == From::Top ? 1 : 0);
      if (largest_[node] < least) node ^= 1U;
    }
    return static_cast<RegionId>(node - first_leaf_);
  }

 private:
  std::size_t first_leaf_;
  /// A binary tree from index 1, in which each node has the larger amount of its two children.
  std::vector<Amount> largest_;
};

}  // namespace evaclab
