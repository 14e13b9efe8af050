#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "heap/base/enums.hpp"
#include "mutators/churn/cells.hpp"

namespace evaclab::churn {

enum class Shape { Flat, List, Tree, Fifo, Random };
constexpr auto names_of(Shape /*tag*/) {
  return enum_names("flat", "list", "tree", "fifo", "random");
}

/// One thread's long-lived cells.
struct GraphRoot : Record<2> {
  explicit GraphRoot(std::uint64_t its_cells) : cells(its_cells) {}

  /// Its type depends on the shape.
  Field<Object> entry;
  /// Where a shape without random access has got to.
  Field<Cell> cursor;
  std::uint64_t cells;
  std::uint64_t stamp_sum = 0;
};

/// At least one.
inline std::uint64_t share_of_cells(std::uint64_t cells, double share) {
  return std::max<std::uint64_t>(static_cast<std::uint64_t>(static_cast<double>(cells) * share), 1);
}

/// Works on a `GraphRoot` that has at least one cell. Only `hold` changes its live size.
class Graph {
 public:
  using MakeCell = std::function<Ptr<Cell>()>;

  /// The result holds a root, so it must end like one.
  static std::unique_ptr<Graph> of(Shape shape, Mutator& mutator, Ptr<GraphRoot> root,
                                   Random& random);

  Graph(Mutator& mutator, Ptr<GraphRoot> root, Random& random)
      : mutator_(mutator), root_(mutator, root), random_(random) {}
  virtual ~Graph() = default;

  void build(const MakeCell& make);
  /// Replaces an object with a new one of its size, and returns what that allocated.
  virtual Bytes renew() = 0;
  /// Overwrites two references.
  virtual void mutate();
  std::uint64_t audit();

  // These three are for the flat shape.
  /// Leaves all but this share of the cells alone, which are the latest to have been added.
  void confine_to(double share) { hot_share_ = share; }
  void make_room_for(std::uint64_t cells);
  /// Adds cells, or drops the latest, until it has this share of its room.
  void hold(double share, const MakeCell& make);

 protected:
  using Visit = std::function<void(Ptr<Cell>)>;

  Mutator& mutator() const { return mutator_; }
  const Rooted<GraphRoot>& root() const { return root_; }
  Random& random() const { return random_; }
  std::size_t draw_hot_slot() const {
    const std::uint64_t hot = share_of_cells(root_->cells, hot_share_);
    return root_->cells - hot + random_.below(hot);
  }

  template <class T>
  Ptr<T> entry() const {
    return mutator_.load(root_, &GraphRoot::entry).as<T>();
  }
  /// The caller must put it in the place of `victim`.
  Ptr<Cell> make_successor(Ptr<Cell> victim);
  Bytes size_with_payload(Ptr<Cell> cell) const;

 private:
  virtual Ptr<Object> link_up(const MakeCell& make) = 0;
  /// Does not poll.
  virtual Ptr<Cell> pick() = 0;
  /// Polls.
  virtual void for_each(const Visit& visit) = 0;

  Mutator& mutator_;
  Rooted<GraphRoot> root_;
  Random& random_;
  double hot_share_ = 1;
};

}  // namespace evaclab::churn
