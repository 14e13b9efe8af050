#pragma once

#include <map>
#include <optional>

namespace evaclab {

/// Where to look for the last value at which something holds. Values are multiples of `grain`.
struct SearchRange {
  double start = 1;
  double least = 1;
  double most = 1;
  double grain = 1;
  /// True for a rate, which fails when too high; false for a heap, which fails when too small.
  bool higher_is_harder = true;
  /// The search ends when a value that holds and one that fails differ by this share or less.
  double precision = 0.05;
};

/// Finds an edge from noisy trials. It doubles or halves to bracket the edge and bisects with one
/// trial a value; then it repeats the values on both sides until a majority agrees. If the
/// majority overturns a value, the search goes on from there.
class EdgeSearch {
 public:
  struct Trial {
    double value = 0;
    /// Counts from zero for each value.
    unsigned repeat = 0;
  };

  /// `repeats` is the number of trials of which a majority decides.
  EdgeSearch(SearchRange range, unsigned repeats) : range_(range), repeats_(repeats) {}

  /// Absent once the search is over.
  std::optional<Trial> next() const;
  void record(double value, bool held);
  /// The hardest value known to hold.
  std::optional<double> found() const { return bracket().holds; }
  /// Whether a value beyond it failed, as opposed to the range having ended.
  bool met_a_failure() const { return bracket().fails.has_value(); }

 private:
  struct Tally {
    unsigned held = 0;
    unsigned failed = 0;
  };
  struct Bracket {
    std::optional<double> holds;
    std::optional<double> fails;
  };

  Bracket bracket() const;
  std::optional<double> next_new_value(const Bracket& known) const;
  std::optional<Trial> next_repeat(const Bracket& known) const;
  double snapped(double value) const;

  SearchRange range_;
  unsigned repeats_;
  std::map<double, Tally> tallies_;
};

}  // namespace evaclab
