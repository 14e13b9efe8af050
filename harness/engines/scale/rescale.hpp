#pragma once

#include <optional>
#include <vector>

#include "heap/contract/plans.hpp"

namespace evaclab {

/// Turns the amounts of a scaled heap into those that they stand for, or back. Counts of regions,
/// ages and times are the same in both. Whatever has a size in the heap's contract is listed here.
class Rescale {
 public:
  static Rescale up(unsigned scale) { return {scale, 1}; }
  /// Rounds down.
  static Rescale down(unsigned scale) { return {1, scale}; }

  template <class T>
  T operator()(T value) const {
    if (times_ != parts_) apply(value);
    return value;
  }

 private:
  Rescale(unsigned times, unsigned parts) : times_(times), parts_(parts) {}

  /// A count of objects.
  void apply(std::uint64_t& count) const { count = count * times_ / parts_; }
  void apply(Bytes& size) const { size = size * times_ / parts_; }
  void apply(Words& size) const { size = size * times_ / parts_; }
  void apply(RegionSize& size) const { size = RegionSize((*this)(size.bytes())); }
  template <class T>
  void apply(std::optional<T>& value) const {
    if (value) apply(*value);
  }
  template <class T>
  void apply(std::vector<T>& values) const {
    for (T& value : values) apply(value);
  }
  template <class Enum, class T>
  void apply(EnumMap<Enum, T>& map) const {
    for (T& value : map.values) apply(value);
  }
  void each(auto&... fields) const { (apply(fields), ...); }

  void apply(HeapSnapshot& heap) const;
  void apply(RegionSnapshot& region) const;
  void apply(RegionSample& region) const;
  void apply(Census& census) const;
  void apply(OldBacklog& old) const;
  void apply(Balance& balance) const;
  void apply(CycleRecord& cycle) const;
  void apply(PhaseEvent& event) const;
  void apply(TriggerSnapshot& snapshot) const;
  /// All but the regions, which it does not own.
  void apply(EvacuationSnapshot& snapshot) const;
  void apply(RegionChoice& choice) const;
  void apply(EvacuationPlan& plan) const;
  void apply(LabRequest& request) const;
  void apply(TenuringSnapshot& snapshot) const;
  void apply(SizingSnapshot& snapshot) const;
  void apply(SizingPlan& plan) const;
  void apply(CompactionSnapshot& snapshot) const;
  void apply(PacingSnapshot& snapshot) const;

  unsigned times_;
  unsigned parts_;
};

}  // namespace evaclab
