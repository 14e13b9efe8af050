#include "mutators/churn/graphs.hpp"

#include <utility>

#include "mutators/containers/queue.hpp"

namespace evaclab::churn {
namespace {

/// One array refers to every cell.
class FlatGraph : public Graph {
 public:
  using Graph::Graph;

  Bytes renew() override {
    const std::size_t slot = draw_hot_slot();
    const Ptr<Cell> fresh = make_successor(mutator().load(cells(), slot));
    mutator().store(cells(), slot, fresh);
    return size_with_payload(fresh);
  }

 protected:
  Ptr<Object> link_up(const MakeCell& make) override {
    const Rooted all(mutator(), mutator().make_refs<Cell>(root()->cells));
    for (std::size_t slot = 0; slot < all->length(); ++slot) mutator().store(all, slot, make());
    return all.get();
  }

  Ptr<Cell> pick() override { return mutator().load(cells(), draw_hot_slot()); }

 private:
  Ptr<RefArray<Cell>> cells() const { return entry<RefArray<Cell>>(); }

  void for_each(const Visit& visit) override {
    for (std::size_t slot = 0; slot < root()->cells; ++slot) {
      mutator().poll();
      visit(mutator().load(cells(), slot));
    }
  }
};

/// As flat, and each cell refers to two others. Only payloads are replaced, since an edge that
/// nobody knows of would keep a replaced cell alive.
class RandomGraph : public FlatGraph {
 public:
  using FlatGraph::FlatGraph;

  Bytes renew() override {
    const Rooted cell(mutator(), pick());
    const Ptr<Cell> fresh = make_successor(cell);
    mutator().store(cell, &Cell::payload, mutator().load(fresh, &Cell::payload));
    cell->stamp = fresh->stamp;
    return size_with_payload(fresh);
  }

  void mutate() override {
    for (const auto edge : {&Cell::next, &Cell::other}) {
      const Ptr<Cell> from = pick();
      mutator().store(from, edge, pick());
    }
  }

 private:
  Ptr<Object> link_up(const MakeCell& make) override {
    const Rooted all(mutator(), FlatGraph::link_up(make).as<RefArray<Cell>>());
    for (std::size_t slot = 0; slot < all->length(); ++slot) {
      mutator().poll();
      for (const auto edge : {&Cell::next, &Cell::other}) {
        mutator().store(mutator().load(all, slot), edge,
                        mutator().load(all, random().below(all->length())));
      }
    }
    return all.get();
  }
};

/// One chain, whose oldest cell leaves as a new one joins at the far end.
class FifoGraph : public Graph {
 public:
  using Graph::Graph;

  Bytes renew() override {
    const Ptr<Cell> fresh = make_successor(queue::front(mutator(), chain()));
    if (queue::pop(mutator(), chain()) == cursor()) move_cursor(nullptr);
    queue::push(mutator(), chain(), fresh);
    return size_with_payload(fresh);
  }

 protected:
  Ptr<Queue<Cell>> chain() const { return entry<Queue<Cell>>(); }
  Ptr<Cell> cursor() const { return mutator().load(root(), &GraphRoot::cursor); }
  void move_cursor(Ptr<Cell> to) const { mutator().store(root(), &GraphRoot::cursor, to); }

  /// Leaves a null cursor if that is the first cell.
  Ptr<Cell> after_cursor() const {
    const Ptr<Cell> next = cursor() ? mutator().load(cursor(), &Cell::next) : nullptr;
    if (next) return next;
    move_cursor(nullptr);
    return queue::front(mutator(), chain());
  }

  Ptr<Cell> pick() override {
    move_cursor(after_cursor());
    return cursor();
  }

 private:
  Ptr<Object> link_up(const MakeCell& make) override {
    const Rooted all(mutator(), mutator().make<Queue<Cell>>());
    while (all->size < root()->cells) {
      const Ptr<Cell> cell = make();
      queue::push(mutator(), all.get(), cell);
    }
    return all.get();
  }

  void for_each(const Visit& visit) override { queue::for_each(mutator(), chain(), visit); }
};

/// One chain, whose cells are replaced where they are, a few steps apart.
class ListGraph : public FifoGraph {
 public:
  using FifoGraph::FifoGraph;

  Bytes renew() override {
    constexpr std::uint64_t kLongestStride = 8;
    for (std::uint64_t steps = random().below(kLongestStride); steps > 0; --steps) pick();
    const Ptr<Cell> fresh = make_successor(after_cursor());
    const Ptr<Cell> victim = after_cursor();
    queue::unlink(mutator(), chain(), cursor(), victim);
    queue::insert_after(mutator(), chain(), cursor(), fresh);
    move_cursor(fresh);
    return size_with_payload(fresh);
  }
};

/// A complete binary tree. The children of position p are 2p (`next`) and 2p + 1 (`other`).
class TreeGraph : public Graph {
 public:
  using Graph::Graph;

  Bytes renew() override {
    const std::uint64_t position = random().between(1, root()->cells);
    const Rooted victim(mutator(), at(position));
    const Ptr<Cell> fresh = make_successor(victim);
    for (const auto side : {&Cell::next, &Cell::other}) {
      mutator().store(fresh, side, mutator().load(victim, side));
    }
    if (position == 1) {
      mutator().store(root(), &GraphRoot::entry, fresh);
    } else {
      mutator().store(at(position / 2), side_of(position), fresh);
    }
    return size_with_payload(fresh);
  }

 private:
  static Field<Cell> Cell::* side_of(std::uint64_t position) {
    return position % 2 == 0 ? &Cell::next : &Cell::other;
  }

  Ptr<Cell> at(std::uint64_t position) const {
    return position == 1 ? entry<Cell>() : mutator().load(at(position / 2), side_of(position));
  }

  Ptr<Cell> subtree(std::uint64_t position, const MakeCell& make) {
    if (position > root()->cells) return nullptr;
    const Rooted top(mutator(), make());
    mutator().store(top, &Cell::next, subtree(2 * position, make));
    mutator().store(top, &Cell::other, subtree(2 * position + 1, make));
    return top;
  }

  void visit_subtree(Ptr<Cell> top, const Visit& visit) {
    for (Rooted cell(mutator(), top); cell; cell = mutator().load(cell, &Cell::other)) {
      mutator().poll();
      visit(cell);
      visit_subtree(mutator().load(cell, &Cell::next), visit);
    }
  }

  Ptr<Object> link_up(const MakeCell& make) override { return subtree(1, make); }
  Ptr<Cell> pick() override { return at(random().between(1, root()->cells)); }
  void for_each(const Visit& visit) override { visit_subtree(entry<Cell>(), visit); }
};

}  // namespace

std::unique_ptr<Graph> Graph::of(Shape shape, Mutator& mutator, Ptr<GraphRoot> root,
                                 Random& random) {
  switch (shape) {
    case Shape::Flat:
      return std::make_unique<FlatGraph>(mutator, root, random);
    case Shape::List:
      return std::make_unique<ListGraph>(mutator, root, random);
    case Shape::Tree:
      return std::make_unique<TreeGraph>(mutator, root, random);
    case Shape::Fifo:
      return std::make_unique<FifoGraph>(mutator, root, random);
    case Shape::Random:
      break;
  }
  return std::make_unique<RandomGraph>(mutator, root, random);
}

void Graph::build(const MakeCell& make) {
  mutator_.store(root_, &GraphRoot::entry, link_up([&] {
                   const Ptr<Cell> cell = make();
                   root_->stamp_sum += cell->stamp;
                   return cell;
                 }));
}

void Graph::make_room_for(std::uint64_t cells) {
  const Rooted larger(mutator_, mutator_.make_refs<Cell>(cells));
  const Rooted present(mutator_, entry<RefArray<Cell>>());
  mutator_.copy(present, 0, larger, 0, root_->cells);
  mutator_.store(root_, &GraphRoot::entry, larger.get());
}

void Graph::hold(double share, const MakeCell& make) {
  const Rooted all(mutator_, entry<RefArray<Cell>>());
  const std::uint64_t wanted = share_of_cells(all->length(), share);
  while (root_->cells < wanted) {
    const Ptr<Cell> cell = make();
    root_->stamp_sum += cell->stamp;
    mutator_.store(all, root_->cells++, cell);
  }
  for (; root_->cells > wanted; mutator_.poll()) {
    root_->stamp_sum -= mutator_.load(all, --root_->cells)->stamp;
    mutator_.store(all, root_->cells, nullptr);
  }
}

void Graph::mutate() {
  const Ptr<Cell> one = pick();
  const Ptr<Cell> another = pick();
  const Ptr<Payload> payload = mutator_.load(one, &Cell::payload);
  mutator_.store(one, &Cell::payload, mutator_.load(another, &Cell::payload));
  mutator_.store(another, &Cell::payload, payload);
  std::swap(one->stamp, another->stamp);
}

std::uint64_t Graph::audit() {
  std::uint64_t cells = 0;
  std::uint64_t stamp_sum = 0;
  std::uint64_t digest = 0;
  for_each([&](Ptr<Cell> cell) {
    checked_payload(mutator_, cell);
    ++cells;
    stamp_sum += cell->stamp;
    digest = fold(digest, cell->stamp);
  });
  check(cells == root_->cells && stamp_sum == root_->stamp_sum,
        "churn: long-lived objects were lost or replaced");
  return digest;
}

Ptr<Cell> Graph::make_successor(Ptr<Cell> victim) {
  const std::uint32_t old_stamp = victim->stamp;
  const Ptr<Cell> fresh =
      make_cell(mutator_, size_of(mutator_, checked_payload(mutator_, victim)), random_);
  root_->stamp_sum += std::uint64_t{fresh->stamp} - old_stamp;
  return fresh;
}

Bytes Graph::size_with_payload(Ptr<Cell> cell) const {
  return Bytes(sizeof(Cell)) + size_of(mutator_, mutator_.load(cell, &Cell::payload));
}

}  // namespace evaclab::churn
