#pragma once

#include <cstdint>
#include <memory>

#include "heap/api/global.hpp"
#include "heap/base/random.hpp"
#include "mutators/workload.hpp"

namespace evaclab::field {

enum class Pattern { List, Array, Fragments };
constexpr auto names_of(Pattern /*tag*/) { return enum_names("list", "array", "fragments"); }

/// One structure, which set-up builds and all threads then work on.
class Structure {
 public:
  virtual ~Structure() = default;

  /// An op's work on the structure. `cursor` is the calling thread's to keep between ops.
  virtual void step(Mutator& mutator, std::uint64_t op, Rooted<Object>& cursor) = 0;
  virtual void audit(Mutator& mutator) = 0;
};

/// The smallest object that can be linked and checked.
struct Node : Record<1> {
  Node(Ptr<Node> following, std::uint32_t its_number) : next(following), number(its_number) {}

  Field<Node> next;
  std::uint32_t number;
};

/// Ops walk the list, and ask for a global cycle whenever they reach its end.
std::unique_ptr<Structure> make_list(Mutator& mutator, std::uint64_t nodes);

/// Ops store a new node into one of `written` evenly spaced slots. All others share one node.
std::unique_ptr<Structure> make_sparse_array(Mutator& mutator, std::uint64_t slots,
                                             std::uint64_t written);

/// Of every four regions one is live, one is garbage and two are free. Ops want adjacent ones.
std::unique_ptr<Structure> make_fragments(Mutator& mutator, const WorkloadContext& context,
                                          RegionCount wanted);

}  // namespace evaclab::field
