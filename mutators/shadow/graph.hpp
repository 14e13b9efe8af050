#pragma once

#include <cstddef>
#include <cstdint>

#include "heap/api/global.hpp"
#include "mutators/shadow/mirror.hpp"

namespace evaclab::shadow {

/// A vertex with its twin, or null in both. Valid until the next poll.
struct Pair {
  Ptr<Vertex> vertex;
  Twin* twin = nullptr;
};

/// Fails unless the vertex is the twin's.
Pair matched(Ptr<Vertex> vertex, Twin* twin);

Ptr<Vertex> load_edge(Mutator& mutator, Ptr<Vertex> holder, std::size_t edge);

// These need the lock of the holder's twin.
Pair follow(Mutator& mutator, Pair holder, std::size_t edge);
void link(Mutator& mutator, Pair holder, std::size_t edge, Pair target);
/// Fails unless the heap succeeds exactly when the mirror does.
void link_if(Mutator& mutator, Pair holder, std::size_t edge, Pair expected, Pair target);
/// Fails unless the write counter and the data word, if there is one, are the twin's.
void check_contents(Mutator& mutator, Pair pair, std::size_t word);

/// May poll. All edges are null.
Pair make_vertex(Mutator& mutator, Twin& twin);

/// One link in a chain of counts, which replaces its predecessor by compare-and-set.
struct Tally : Record<0> {
  explicit Tally(std::uint64_t its_count) : count(its_count) {}

  std::uint64_t count;
};

/// What the threads share.
class Graph {
 public:
  Graph(Mutator& mutator, Bytes capacity, unsigned threads);

  Mirror& mirror() { return mirror_; }
  const Mirror& mirror() const { return mirror_; }
  /// A vertex with many edges, which never dies.
  Pair root(Mutator& mutator);
  /// Swaps a vertex, which must be rooted in `offered`, with the one in a global root. Polls.
  Pair trade(Mutator& mutator, const Rooted<Vertex>& offered, Twin* twin);
  /// Adds one to a counter in the heap, racing with other threads under no lock. Polls.
  void count(Mutator& mutator);

  /// Compares all that is reachable with the mirror, and digests it. No other thread may run.
  std::uint64_t audit(Mutator& mutator);

 private:
  Mirror mirror_;
  Global<Vertex> root_;
  Twin*& root_twin_ = mirror_.held_globally()[0];
  platform::Mutex trading_;
  Global<Vertex> traded_;
  Twin*& traded_twin_ = mirror_.held_globally()[1];
  Global<RefArray<Tally>> tally_;
  platform::Atomic<std::uint64_t> counted_{0};
};

}  // namespace evaclab::shadow
