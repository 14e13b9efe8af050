#pragma once

#include <map>
#include <optional>

#include "heap/space/amount_index.hpp"

namespace evaclab {

/// A set of regions, kept as its longest stretches of adjacent ones.
class RegionRuns {
 public:
  explicit RegionRuns(std::size_t id_limit) : lengths_(id_limit) {}

  void add(RegionId first, RegionCount count = RegionCount(1));
  /// All of them must be in the set.
  void remove(RegionId first, RegionCount count = RegionCount(1));

  RegionCount size() const { return size_; }
  RegionCount longest() const { return lengths_.largest(); }
  std::optional<RegionId> first(From end) const;
  /// Where the lowest run of at least that length starts.
  std::optional<RegionId> lowest_run(RegionCount length) const {
    return lengths_.first(From::Bottom, length);
  }
  /// Where the shortest one starts. Looks at every run, of which there must be one.
  RegionId shortest_run() const;

 private:
  /// A length of zero ends the run.
  void set_run(RegionId start, RegionCount length);

  std::map<RegionId, RegionCount> runs_;
  AmountIndex<RegionCount> lengths_;
  RegionCount size_;
};

}  // namespace evaclab
