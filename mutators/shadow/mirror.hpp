#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "heap/api/parked.hpp"
#include "heap/platform/platform.hpp"

namespace evaclab::shadow {

/// Edges 0 and 1 are fields, and the rest are the elements of `more`.
struct Vertex : Record<4> {
  Vertex(Ptr<RefArray<Vertex>> more_edges, Ptr<Array<std::uint64_t>> words, std::uint64_t its_id)
      : more(more_edges), data(words), id(its_id), seal(~its_id) {}

  bool is_sealed() const { return seal == ~id; }

  Field<Vertex> first;
  Field<Vertex> second;
  Field<RefArray<Vertex>> more;
  Field<Array<std::uint64_t>> data;
  std::uint64_t id;
  /// Tells a vertex from stray memory without a look at its twin.
  std::uint64_t seal;
  std::uint64_t writes = 0;
};

inline constexpr std::size_t kFieldEdges = 2;

/// The lengths of a vertex's two arrays. It has no array of length zero.
struct Shape {
  Bytes size(const ObjectLayout& layout) const {
    return size_of_record<Vertex>(layout) + layout.array_header * 2 +
           layout.reference * (more_edges + 1) + kWordSize * words;
  }

  std::size_t more_edges = 0;
  std::size_t words = 0;
};

/// What a vertex must hold, kept where no collector can touch it.
struct Twin {
  Twin(std::uint64_t its_id, Shape its_shape)
      : id(its_id), shape(its_shape), edges(kFieldEdges + shape.more_edges), data(shape.words) {}

  const std::uint64_t id;
  const Shape shape;
  /// Makes a change to the vertex and the same change here one action.
  platform::Mutex mutex;
  std::uint64_t writes = 0;
  std::vector<Twin*> edges;
  std::vector<std::uint64_t> data;
  std::uint64_t last_sweep = 0;
};

inline constexpr std::size_t kHands = 4;
/// The twins of the vertices that one thread has rooted.
using HeldTwins = std::array<Twin*, kHands>;

/// All twins. Sweeping them now and then tells how much of the graph is still reachable, which
/// keeps the live set within `capacity` with no table that would keep every vertex alive.
class Mirror {
 public:
  /// Twins may be used only inside one: a sweep waits until all have ended.
  class Session {
   public:
    Session(Mirror& mirror, Mutator& mutator, std::uint64_t steps);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

   private:
    Mirror& mirror_;
    Mutator& mutator_;
  };

  Mirror(Bytes capacity, const ObjectLayout& layout, unsigned threads)
      : capacity_(capacity), layout_(layout), held_(threads) {}

  /// Null if the graph might then exceed its capacity.
  Twin* add(Shape shape);
  /// Sweeps keep what these refer to.
  HeldTwins& held_by(unsigned thread) { return held_[thread]; }
  HeldTwins& held_globally() { return globals_; }

  std::uint64_t vertices_made() const { return next_id_; }
  /// Over all sweeps, as a share of the capacity.
  double mean_reachable_share() const;

 private:
  void sweep();

  Bytes capacity_;
  ObjectLayout layout_;
  std::vector<HeldTwins> held_;
  HeldTwins globals_{};

  platform::Mutex mutex_;
  platform::Condition sessions_ended_;
  std::vector<std::unique_ptr<Twin>> twins_;
  std::uint64_t next_id_ = 0;
  Bytes used_;
  unsigned sessions_ = 0;
  std::uint64_t steps_until_sweep_ = 0;
  std::uint64_t sweeps_ = 0;
  Bytes reachable_in_all_sweeps_;
};

}  // namespace evaclab::shadow
