#pragma once

#include <span>
#include <vector>

#include "heap/space/space.hpp"
#include "heap/verify/expectation.hpp"

namespace evaclab {

/// Follows references with a stack and a bitmap of its own, sharing no logic with the marker,
/// and throws `Corruption` at the first one that is not as expected. Needs a pause.
class CheckingTracer {
 public:
  explicit CheckingTracer(const Space& space);

  /// Returns the size of the objects reached. Without `into_old` it stops at old objects.
  Bytes trace(std::span<const Ref> roots, const Expectation& expectation, bool into_old);

 private:
  struct Edge {
    /// Null for a root.
    const Slot* slot;
    /// Null for a root and for a slot that the remembered set gave.
    Ref holder;
    Ref target;
  };

  /// The rest of a large array, which would otherwise fill the stack.
  struct Slice {
    Ref holder;
    std::span<const Slot> slots;
  };

  void trace_remembered();
  void push_slots(Slice slice);
  void drain();
  void follow(const Edge& edge);
  const Region& region_holding(const Edge& edge, Ref ref) const;
  Ref resolve(const Edge& edge, const Region& region) const;
  void check_object(const Edge& edge, Ref ref, const Region& region) const;
  [[noreturn]] void report(const Edge& edge, std::string_view problem) const;
  std::string describe(Ref ref) const;

  const Space& space_;
  RegionMap map_;
  platform::VirtualMemory visited_;
  std::vector<bool> visited_regions_;
  std::vector<Edge> stack_;
  std::vector<Slice> slices_;
  Expectation expectation_;
  bool into_old_ = true;
  Words reached_;
};

}  // namespace evaclab
