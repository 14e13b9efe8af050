#include <cstdint>
#include <memory>
#include <type_traits>

#include "heap/api/global.hpp"
#include "heap/base/random.hpp"
#include "mutators/built_in.hpp"
#include "mutators/sizing.hpp"

namespace evaclab {
namespace {

constexpr std::uint32_t kShallowest = 4;
constexpr std::uint32_t kDeepest = 18;
constexpr std::uint32_t kDeepestLongLived = 32;

struct Node : Record<2, 12> {
  Node(std::uint64_t its_position, std::uint32_t its_depth)
      : position(its_position), depth(its_depth) {}
  Node(Ptr<Node> left_child, Ptr<Node> right_child, std::uint64_t its_position,
       std::uint32_t its_depth)
      : left(left_child), right(right_child), position(its_position), depth(its_depth) {}

  Field<Node> left;
  Field<Node> right;
  /// The children of position p are 2p and 2p + 1.
  std::uint64_t position;
  std::uint32_t depth;
};

struct Finished : Record<1, 0> {
  Field<Node> tree;
};

constexpr std::uint64_t nodes_in_tree(std::uint64_t depth) {
  return (std::uint64_t{2} << depth) - 1;
}

/// The last levels hold nearly all nodes. Their recursion is inlined, as a JIT compiler would do.
constexpr std::uint32_t kInlinedDepth = 3;

template <std::uint32_t Depth>
using Fixed = std::integral_constant<std::uint32_t, Depth>;

template <std::uint32_t Depth>
constexpr Fixed<Depth - 1> one_less(Fixed<Depth> /*depth*/) {
  return {};
}
constexpr std::uint32_t one_less(std::uint32_t depth) { return depth - 1; }

/// `depth` is at least one.
void populate(Mutator& mutator, Ptr<Node> node, std::uint64_t position, std::uint32_t depth);

inline void populate(Mutator& /*mutator*/, Ptr<Node> /*leaf*/, std::uint64_t /*position*/,
                     Fixed<0> /*depth*/) {}

template <class Depth>
[[gnu::always_inline]] inline void populate(Mutator& mutator, Ptr<Node> node,
                                            std::uint64_t position, Depth depth) {
  const Rooted parent(mutator, node);
  const auto below = one_less(depth);
  mutator.store(parent, &Node::left, mutator.make<Node>(2 * position, below));
  mutator.store(parent, &Node::right, mutator.make<Node>(2 * position + 1, below));
  if (below == 0) return;
  populate(mutator, mutator.load(parent, &Node::left), 2 * position, below);
  populate(mutator, mutator.load(parent, &Node::right), 2 * position + 1, below);
}

[[gnu::flatten]] void populate(Mutator& mutator, Ptr<Node> node, std::uint64_t position,
                               std::uint32_t depth) {
  if (depth == kInlinedDepth) return populate(mutator, node, position, Fixed<kInlinedDepth>());
  populate<std::uint32_t>(mutator, node, position, depth);
}

Ptr<Node> build_top_down(Mutator& mutator, std::uint64_t position, std::uint32_t depth) {
  const Rooted root(mutator, mutator.make<Node>(position, depth));
  if (depth > 0) populate(mutator, root, position, depth);
  return root;
}

/// `depth` is at least `kInlinedDepth`.
Ptr<Node> build_bottom_up(Mutator& mutator, std::uint64_t position, std::uint32_t depth);

[[gnu::always_inline]] inline Ptr<Node> build_bottom_up(Mutator& mutator, std::uint64_t position,
                                                        Fixed<0> depth) {
  return mutator.make<Node>(position, depth);
}

template <class Depth>
[[gnu::always_inline]] inline Ptr<Node> build_bottom_up(Mutator& mutator, std::uint64_t position,
                                                        Depth depth) {
  const Rooted left(mutator, build_bottom_up(mutator, 2 * position, one_less(depth)));
  const Ptr<Node> right = build_bottom_up(mutator, 2 * position + 1, one_less(depth));
  return mutator.make<Node>(left, right, position, depth);
}

[[gnu::flatten]] Ptr<Node> build_bottom_up(Mutator& mutator, std::uint64_t position,
                                           std::uint32_t depth) {
  if (depth == kInlinedDepth) return build_bottom_up(mutator, position, Fixed<kInlinedDepth>());
  return build_bottom_up<std::uint32_t>(mutator, position, depth);
}

void check_node(Ptr<Node> node, std::uint64_t position, std::uint32_t depth) {
  check(node && node->position == position && node->depth == depth,
        "trees: a node is missing or out of place");
}

/// Checks the path that the bits of `turns` spell, and returns the position of its leaf.
std::uint64_t check_path(Mutator& mutator, Ptr<Node> node, std::uint64_t position,
                         std::uint32_t depth, std::uint64_t turns) {
  for (;; --depth, turns >>= 1U) {
    check_node(node, position, depth);
    if (depth == 0) return position;
    node = (turns & 1U) == 0 ? mutator.load(node, &Node::left) : mutator.load(node, &Node::right);
    position = 2 * position + (turns & 1U);
  }
}

/// Returns the number of nodes.
std::uint64_t check_tree(Mutator& mutator, Ptr<Node> node, std::uint64_t position,
                         std::uint32_t depth) {
  check_node(node, position, depth);
  if (depth == 0) return 1;
  const Rooted parent(mutator, node);
  mutator.poll();
  const std::uint64_t left =
      check_tree(mutator, mutator.load(parent, &Node::left), 2 * position, depth - 1);
  return 1 + left +
         check_tree(mutator, mutator.load(parent, &Node::right), 2 * position + 1, depth - 1);
}

struct LongLivedTree {
  Global<Node> root;
  std::uint32_t depth;
};

class TreesClient : public Client {
 public:
  TreesClient(Mutator& mutator, const LongLivedTree& long_lived, std::uint32_t max_depth)
      : mutator_(mutator),
        long_lived_(long_lived),
        max_depth_(max_depth),
        finished_(mutator, mutator.make<Finished>()) {}

  Operation serve(const Request& request) override {
    const std::uint64_t turns = scramble(request.number);
    for (std::uint32_t depth = kShallowest; depth <= max_depth_; depth += 2) {
      build_many(build_top_down, depth, turns);
      build_many(build_bottom_up, depth, turns);
    }
    digest_ = fold(digest_, check_path(mutator_, long_lived_.root.load(mutator_), 1,
                                       long_lived_.depth, turns));
    return Operation{};
  }

  std::uint64_t checksum() const override { return digest_; }

 private:
  using Build = Ptr<Node>(Mutator&, std::uint64_t position, std::uint32_t depth);

  void build_many(Build& build, std::uint32_t depth, std::uint64_t turns) {
    const std::uint64_t trees = nodes_in_tree(kDeepest) / nodes_in_tree(depth);
    for (std::uint64_t tree = 1; tree <= trees; ++tree) {
      mutator_.store(finished_, &Finished::tree, build(mutator_, tree, depth));
    }
    const Ptr<Node> last = mutator_.load(finished_, &Finished::tree);
    digest_ = fold(digest_, check_path(mutator_, last, trees, depth, turns));
  }

  Mutator& mutator_;
  const LongLivedTree& long_lived_;
  std::uint32_t max_depth_;
  Rooted<Finished> finished_;
  std::uint64_t digest_ = 0;
};

class Trees : public Workload {
 public:
  Trees(Mutator& mutator, const Parameters& parameters, const WorkloadContext& /*context*/)
      : long_lived_{Global<Node>(mutator.heap()),
                    static_cast<std::uint32_t>(parameters.count("long-lived-depth"))},
        max_depth_(static_cast<std::uint32_t>(parameters.count("max-depth"))) {
    long_lived_.root.store(mutator, build_top_down(mutator, 1, long_lived_.depth));
  }

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned /*thread*/) override {
    return std::make_unique<TreesClient>(mutator, long_lived_, max_depth_);
  }

  std::uint64_t audit(Mutator& mutator) override {
    return check_tree(mutator, long_lived_.root.load(mutator), 1, long_lived_.depth);
  }

 private:
  LongLivedTree long_lived_;
  std::uint32_t max_depth_;
};

/// In our own layout, so that a twin's trees are as deep.
constexpr Bytes size_of_tree(std::uint64_t depth) {
  return Bytes(sizeof(Node)) * nodes_in_tree(depth);
}

void resolve_trees(Parameters& parameters, const WorkloadContext& context) {
  if (parameters.number("live") == 0) return;
  const Bytes live = live_target(parameters, context);
  // Each thread holds a finished tree while it builds the next.
  const auto in_progress = [&](std::uint64_t depth) {
    return size_of_tree(depth) * 2 * context.threads;
  };
  std::uint64_t max_depth = parameters.count("max-depth");
  while (max_depth > kShallowest && in_progress(max_depth) > live / 4) max_depth -= 2;
  parameters.set_unless_given("max-depth", max_depth);

  const Bytes room = live.minus_or_zero(in_progress(parameters.count("max-depth")));
  std::uint64_t depth = 0;
  while (depth < kDeepestLongLived && size_of_tree(depth + 1) <= room) ++depth;
  parameters.set_unless_given("long-lived-depth", depth);
}

}  // namespace

WorkloadType trees_workload() {
  return {
      .name = "trees",
      .summary = "Short-lived binary trees built beside a long-lived one",
      .parameters = {live_parameter(0, "long-lived-depth and max-depth"),
                     count_parameter("long-lived-depth", 21, "Depth of the tree that is kept", 0,
                                     kDeepestLongLived),
                     count_parameter("max-depth", 16, "An op builds trees of depth 4, 6, ... this",
                                     kShallowest, kDeepest)},
      .resolve = resolve_trees,
      .default_rate = [](const Parameters&) { return 20.0; },
      .set_up = set_up_as<Trees>,
  };
}

}  // namespace evaclab
