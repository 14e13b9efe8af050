#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "heap/base/enums.hpp"
#include "heap/base/random.hpp"
#include "mutators/shadow/graph.hpp"

namespace evaclab::shadow {

enum class Step { Walk, Peek, Grow, Store, Move, Swap, Copy, Write, Trade, Count };
constexpr auto names_of(Step /*tag*/) {
  return enum_names("walk", "peek", "grow", "store", "move", "cas", "copy", "write", "trade",
                    "count");
}

struct WalkerSettings {
  /// Half of all steps are of this kind.
  std::optional<Step> focus;
  /// Arrays are short, but for this share of vertices, which have one of up to `large`.
  double large_share;
  Bytes large;
  /// The mean size of the array that each step makes and drops.
  Bytes garbage;
};

/// One thread's random steps on the graph. It holds a few vertices in roots, its hands, and checks
/// all that it sees against the mirror. Every step needs a `Mirror::Session`.
class Walker {
 public:
  Walker(Mutator& mutator, Graph& graph, HeldTwins& held, const WalkerSettings& settings,
         std::uint64_t seed);

  void step();
  void take(Step kind);
  /// Of the vertices that it has met.
  std::uint64_t digest() const { return digest_; }

 private:
  enum class Hand : std::size_t {};

  /// A vertex whose twin is locked, and one of its edges.
  struct Site {
    platform::Lock lock;
    Pair holder;
    std::size_t edge;
  };

  void walk();
  void peek();
  void grow();
  void store();
  void move();
  void swap();
  void copy();
  void write();
  void trade();

  Hand any_hand();
  /// A hand that holds a vertex: an empty one takes the root.
  Hand full_hand();
  Pair in(Hand hand) const;
  void hold(Hand hand, Pair pair);
  /// Polls.
  Site open(Hand hand);
  Shape any_shape();

  Mutator& mutator_;
  Graph& graph_;
  HeldTwins& twins_;
  std::array<Rooted<Vertex>, kHands> hands_;
  WalkerSettings settings_;
  Random random_;
  std::uint64_t digest_ = 0;
};

}  // namespace evaclab::shadow
