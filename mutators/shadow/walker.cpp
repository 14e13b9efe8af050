#include "mutators/shadow/walker.hpp"

#include <algorithm>
#include <vector>

namespace evaclab::shadow {
namespace {

constexpr std::array kMix = {Step::Walk,  Step::Walk,  Step::Walk,  Step::Walk,
                             Step::Peek,  Step::Grow,  Step::Grow,  Step::Grow,
                             Step::Store, Step::Move,  Step::Swap,  Step::Copy,
                             Step::Write, Step::Write, Step::Trade, Step::Count};
constexpr std::uint64_t kLongestWalk = 4;
constexpr std::uint64_t kLongestShortArray = 12;
constexpr std::size_t kLongestCopy = 10'000;
constexpr std::size_t kLongestShift = 3;
constexpr std::uint64_t kNanosecondsPerStep = 60;

}  // namespace

Walker::Walker(Mutator& mutator, Graph& graph, HeldTwins& held, const WalkerSettings& settings,
               std::uint64_t seed)
    : mutator_(mutator),
      graph_(graph),
      twins_(held),
      hands_{Rooted<Vertex>(mutator), Rooted<Vertex>(mutator), Rooted<Vertex>(mutator),
             Rooted<Vertex>(mutator)},
      settings_(settings),
      random_(seed) {}

void Walker::step() {
  const bool focused = settings_.focus && random_.below(2) == 0;
  take(focused ? *settings_.focus : kMix[random_.below(kMix.size())]);
  // Not zero, so that a reference into reused memory does not pass for null.
  const auto garbage = mutator_.make_array<std::byte>(random_.below(2 * settings_.garbage.count()));
  std::ranges::fill(garbage->values(), std::byte{0x5a});
}

void Walker::take(Step kind) {
  Mutator::compute(kNanosecondsPerStep);
  switch (kind) {
    case Step::Walk:
      return walk();
    case Step::Peek:
      return peek();
    case Step::Grow:
      return grow();
    case Step::Store:
      return store();
    case Step::Move:
      return move();
    case Step::Swap:
      return swap();
    case Step::Copy:
      return copy();
    case Step::Write:
      return write();
    case Step::Trade:
      return trade();
    case Step::Count:
      return graph_.count(mutator_);
  }
}

void Walker::walk() {
  const Hand hand = full_hand();
  if (random_.below(2) == 0) hold(hand, graph_.root(mutator_));
  for (std::uint64_t left = random_.between(1, kLongestWalk); left > 0; --left) {
    const Site site = open(hand);
    const Pair next = follow(mutator_, site.holder, site.edge);
    if (next.twin != nullptr) hold(hand, next);
  }
}

/// Loads under no lock, so that threads race to copy the same objects and to heal the same slots.
void Walker::peek() {
  const Pair holder = in(full_hand());
  for (Ptr<Vertex> vertex =
           load_edge(mutator_, holder.vertex, random_.below(holder.twin->edges.size()));
       vertex && random_.below(kLongestWalk) > 0;
       vertex = load_edge(mutator_, vertex, random_.below(kFieldEdges))) {
    check(vertex->is_sealed(), "shadow: a racing load led to something that is no vertex");
  }
}

/// Puts a new vertex into an edge, so that what the edge led to is kept alive through it.
void Walker::grow() {
  Twin* const twin = graph_.mirror().add(any_shape());
  if (twin == nullptr) return;
  const Rooted fresh(mutator_, make_vertex(mutator_, *twin).vertex);
  const Site site = open(full_hand());
  link(mutator_, {fresh, twin}, random_.below(twin->edges.size()),
       follow(mutator_, site.holder, site.edge));
  link(mutator_, site.holder, site.edge, {fresh, twin});
}

void Walker::store() {
  const Site site = open(full_hand());
  link(mutator_, site.holder, site.edge, in(any_hand()));
}

/// Exchanges an edge with a hand: often the only path to a vertex, which marking must not miss.
void Walker::move() {
  const Site site = open(full_hand());
  const Hand hand = any_hand();
  const Pair taken = follow(mutator_, site.holder, site.edge);
  link(mutator_, site.holder, site.edge, in(hand));
  hold(hand, taken);
}

/// The expected vertex comes from a hand, as loading it from the edge would heal the edge first.
void Walker::swap() {
  const Site site = open(full_hand());
  const auto* const match = std::ranges::find(twins_, site.holder.twin->edges[site.edge]);
  const Hand expected =
      match == twins_.end() ? any_hand() : static_cast<Hand>(match - twins_.begin());
  link_if(mutator_, site.holder, site.edge, in(expected), in(any_hand()));
}

void Walker::copy() {
  const Hand source = full_hand();
  const Hand target = random_.below(2) == 0 ? source : full_hand();
  Twin& from = *in(source).twin;
  Twin& to = *in(target).twin;
  const std::size_t shorter = std::min(from.shape.more_edges, to.shape.more_edges);
  if (shorter == 0) return;
  const bool shifts = &from == &to && shorter > kLongestShift;
  const std::size_t count =
      random_.between(1, shifts ? std::min(shorter - kLongestShift, kLongestCopy)
                                : std::min(shorter, kLongestShortArray));
  std::size_t from_index = random_.between(0, from.shape.more_edges - count);
  std::size_t to_index = random_.between(0, to.shape.more_edges - count);
  if (shifts) {
    // A long copy that moved far would wipe out much of the graph.
    const std::size_t start = random_.between(0, shorter - count - kLongestShift);
    from_index = start + random_.between(0, kLongestShift);
    to_index = start + random_.between(0, kLongestShift);
  }

  const platform::Lock lower = acquire(mutator_, (from.id < to.id ? from : to).mutex);
  const platform::Lock upper =
      &from == &to ? platform::Lock() : acquire(mutator_, (from.id < to.id ? to : from).mutex);
  mutator_.copy(mutator_.load(in(source).vertex, &Vertex::more), from_index,
                mutator_.load(in(target).vertex, &Vertex::more), to_index, count);
  const auto copied = std::span(from.edges).subspan(kFieldEdges + from_index, count);
  std::ranges::copy(std::vector(copied.begin(), copied.end()), &to.edges[kFieldEdges + to_index]);
}

void Walker::write() {
  const Site site = open(full_hand());
  Twin& twin = *site.holder.twin;
  ++site.holder.vertex->writes;
  ++twin.writes;
  if (twin.data.empty()) return;
  const std::size_t word = random_.below(twin.data.size());
  twin.data[word] = random_.next();
  mutator_.load(site.holder.vertex, &Vertex::data)->values()[word] = twin.data[word];
}

void Walker::trade() {
  const Hand hand = any_hand();
  hold(hand, graph_.trade(mutator_, hands_[static_cast<std::size_t>(hand)], in(hand).twin));
}

Walker::Hand Walker::any_hand() { return static_cast<Hand>(random_.below(kHands)); }

Walker::Hand Walker::full_hand() {
  const Hand hand = any_hand();
  if (in(hand).twin == nullptr) hold(hand, graph_.root(mutator_));
  return hand;
}

Pair Walker::in(Hand hand) const {
  const auto index = static_cast<std::size_t>(hand);
  return matched(hands_[index], twins_[index]);
}

void Walker::hold(Hand hand, Pair pair) {
  for (std::size_t other = 0; other < kHands; ++other) {
    check((twins_[other] == pair.twin) == (hands_[other].get() == pair.vertex),
          "shadow: split identity: a thread holds one vertex at two addresses");
  }
  hands_[static_cast<std::size_t>(hand)] = pair.vertex;
  twins_[static_cast<std::size_t>(hand)] = pair.twin;
  if (pair.twin != nullptr) digest_ = fold(digest_, pair.vertex->id);
}

Walker::Site Walker::open(Hand hand) {
  Twin& twin = *in(hand).twin;
  platform::Lock lock = acquire(mutator_, twin.mutex);
  const Pair holder = in(hand);
  check_contents(mutator_, holder, random_.below(twin.data.size()));
  return {std::move(lock), holder, random_.below(twin.edges.size())};
}

Shape Walker::any_shape() {
  if (random_.chance(settings_.large_share)) {
    const std::uint64_t size =
        random_.between(settings_.large.count() / 4, settings_.large.count());
    if (random_.below(2) == 0) return {.words = size / sizeof(std::uint64_t)};
    return {.more_edges = size / mutator_.layout().reference.count()};
  }
  const auto short_or_none = [&] {
    return random_.below(2) == 0 ? 0 : random_.between(1, kLongestShortArray);
  };
  return {.more_edges = short_or_none(), .words = short_or_none()};
}

}  // namespace evaclab::shadow
