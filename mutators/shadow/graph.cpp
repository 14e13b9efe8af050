#include "mutators/shadow/graph.hpp"

#include <map>
#include <string>
#include <utility>

#include "heap/base/random.hpp"

namespace evaclab::shadow {
namespace {

/// Leaves most of the graph a few edges away from the root.
constexpr Bytes kCapacityPerRootEdge{1024};

Field<Vertex> Vertex::* field_of(std::size_t edge) {
  return edge == 0 ? &Vertex::first : &Vertex::second;
}

/// Calls `access` with the holder and the position of an edge, as the mutator's functions take
/// them.
template <class Access>
auto at_edge(Mutator& mutator, Ptr<Vertex> holder, std::size_t edge, Access access) {
  if (edge < kFieldEdges) return access(holder, field_of(edge));
  return access(mutator.load(holder, &Vertex::more), edge - kFieldEdges);
}

std::string name_of_twin(const Twin* twin) {
  return twin == nullptr ? "null" : "vertex " + std::to_string(twin->id);
}

}  // namespace

Pair matched(Ptr<Vertex> vertex, Twin* twin) {
  if (!vertex ? twin == nullptr
              : twin != nullptr && vertex->id == twin->id && vertex->is_sealed()) {
    return {vertex, twin};
  }
  const std::string found = !vertex               ? "null"
                            : vertex->is_sealed() ? "vertex " + std::to_string(vertex->id)
                                                  : "something that is no vertex";
  fail("shadow: a reference to " + name_of_twin(twin) + " leads to " + found);
}

Ptr<Vertex> load_edge(Mutator& mutator, Ptr<Vertex> holder, std::size_t edge) {
  return at_edge(mutator, holder, edge,
                 [&](auto object, auto position) { return mutator.load(object, position); });
}

Pair follow(Mutator& mutator, Pair holder, std::size_t edge) {
  return matched(load_edge(mutator, holder.vertex, edge), holder.twin->edges[edge]);
}

void link(Mutator& mutator, Pair holder, std::size_t edge, Pair target) {
  at_edge(mutator, holder.vertex, edge,
          [&](auto object, auto position) { mutator.store(object, position, target.vertex); });
  holder.twin->edges[edge] = target.twin;
}

void link_if(Mutator& mutator, Pair holder, std::size_t edge, Pair expected, Pair target) {
  const bool replaced = at_edge(mutator, holder.vertex, edge, [&](auto object, auto position) {
    return mutator.compare_and_set(object, position, expected.vertex, target.vertex);
  });
  if (replaced != (holder.twin->edges[edge] == expected.twin)) {
    fail("shadow: compare-and-set in " + name_of_twin(holder.twin) +
         (replaced ? " succeeded against the wrong vertex" : " failed against the right vertex"));
  }
  if (replaced) holder.twin->edges[edge] = target.twin;
}

void check_contents(Mutator& mutator, Pair pair, std::size_t word) {
  const Twin& twin = *pair.twin;
  if (pair.vertex->writes != twin.writes) {
    fail("shadow: lost write: " + name_of_twin(&twin) + " has seen " +
         std::to_string(pair.vertex->writes) + " of " + std::to_string(twin.writes));
  }
  if (word >= twin.data.size()) return;
  const Ptr<Array<std::uint64_t>> data = mutator.load(pair.vertex, &Vertex::data);
  if (!data || data->length() != twin.data.size() || data->values()[word] != twin.data[word]) {
    fail("shadow: lost write: word " + std::to_string(word) + " of " + name_of_twin(&twin));
  }
}

Pair make_vertex(Mutator& mutator, Twin& twin) {
  Rooted<RefArray<Vertex>> more(mutator);
  if (twin.shape.more_edges > 0) more = mutator.make_refs<Vertex>(twin.shape.more_edges);
  Ptr<Array<std::uint64_t>> data;
  if (twin.shape.words > 0) {
    data = mutator.make_array<std::uint64_t>(twin.shape.words);
    Random random(twin.id);
    for (std::size_t i = 0; i < twin.shape.words; ++i) {
      data->values()[i] = twin.data[i] = random.next();
    }
  }
  return {mutator.make<Vertex>(more, data, twin.id), &twin};
}

Graph::Graph(Mutator& mutator, Bytes capacity, unsigned threads)
    : mirror_(capacity, mutator.layout(), threads),
      root_(mutator.heap()),
      traded_(mutator.heap()),
      tally_(mutator.heap()) {
  root_twin_ = mirror_.add({.more_edges = capacity.count() / kCapacityPerRootEdge.count()});
  root_.store(mutator, make_vertex(mutator, *root_twin_).vertex);
  const Rooted tally(mutator, mutator.make_refs<Tally>(1));
  mutator.store(tally, 0, mutator.make<Tally>(std::uint64_t{0}));
  tally_.store(mutator, tally);
}

Pair Graph::root(Mutator& mutator) { return matched(root_.load(mutator), root_twin_); }

Pair Graph::trade(Mutator& mutator, const Rooted<Vertex>& offered, Twin* twin) {
  const platform::Lock lock = acquire(mutator, trading_);
  const Pair taken = matched(traded_.load(mutator), std::exchange(traded_twin_, twin));
  traded_.store(mutator, offered);
  return taken;
}

void Graph::count(Mutator& mutator) {
  for (bool replaced = false; !replaced;) {
    const Rooted seen(mutator, mutator.load(tally_.load(mutator), 0));
    const Ptr<Tally> next = mutator.make<Tally>(std::uint64_t{seen->count + 1});
    replaced = mutator.compare_and_set(tally_.load(mutator), 0, seen.get(), next);
  }
  // Relaxed: it is read once the threads have been joined.
  counted_.fetch_add(1, std::memory_order_relaxed);
}

std::uint64_t Graph::audit(Mutator& mutator) {
  std::uint64_t digest = mutator.load(tally_.load(mutator), 0)->count;
  check(digest == counted_.load(), "shadow: an increment by compare-and-set was lost or doubled");

  // Nothing here polls, so one id must mean one address throughout.
  std::map<std::uint64_t, Ptr<Vertex>> seen;
  std::vector<Pair> pending;
  const auto reach = [&](Pair pair) {
    if (pair.twin == nullptr) return;
    const auto [entry, is_new] = seen.emplace(pair.twin->id, pair.vertex);
    check(entry->second == pair.vertex, "shadow: split identity: one vertex has two addresses");
    if (is_new) pending.push_back(pair);
  };
  reach(root(mutator));
  reach(matched(traded_.load(mutator), traded_twin_));
  while (!pending.empty()) {
    const Pair pair = pending.back();
    pending.pop_back();
    for (std::size_t word = 0; word <= pair.twin->data.size(); ++word) {
      check_contents(mutator, pair, word);
    }
    for (std::size_t edge = 0; edge < pair.twin->edges.size(); ++edge) {
      reach(follow(mutator, pair, edge));
    }
    digest = fold(fold(digest, pair.vertex->id), pair.vertex->writes);
  }
  return digest;
}

}  // namespace evaclab::shadow
