/** The twin of mutators/micro/trees.cpp. */
final class Trees implements Workload {
  private static final int SHALLOWEST = 4;
  private static final int DEEPEST = 18;

  private static final class Node {
    Node left;
    Node right;
    final long position;
    final int depth;

    Node(Node left, Node right, long position, int depth) {
      this.left = left;
      this.right = right;
      this.position = position;
      this.depth = depth;
    }
  }

  private final Node longLived;
  private final int maxDepth;

  Trees(Parameters parameters) {
    longLived = buildTopDown(1, parameters.count("long-lived-depth"));
    maxDepth = parameters.count("max-depth");
  }

  private static long nodesInTree(int depth) {
    return (2L << depth) - 1;
  }

  private static void populate(Node parent, long position, int depth) {
    parent.left = new Node(null, null, 2 * position, depth - 1);
    parent.right = new Node(null, null, 2 * position + 1, depth - 1);
    if (depth == 1) return;
    populate(parent.left, 2 * position, depth - 1);
    populate(parent.right, 2 * position + 1, depth - 1);
  }

  private static Node buildTopDown(long position, int depth) {
    Node root = new Node(null, null, position, depth);
    if (depth > 0) populate(root, position, depth);
    return root;
  }

  private static Node buildBottomUp(long position, int depth) {
    if (depth == 0) return new Node(null, null, position, 0);
    Node left = buildBottomUp(2 * position, depth - 1);
    Node right = buildBottomUp(2 * position + 1, depth - 1);
    return new Node(left, right, position, depth);
  }

  private static void checkNode(Node node, long position, int depth) {
    Workload.check(node.position == position && node.depth == depth, "a node is out of place");
  }

  private static long checkPath(Node node, long position, int depth, long turns) {
    for (;; --depth, turns >>>= 1) {
      checkNode(node, position, depth);
      if (depth == 0) return position;
      node = (turns & 1) == 0 ? node.left : node.right;
      position = 2 * position + (turns & 1);
    }
  }

  private static long checkTree(Node node, long position, int depth) {
    checkNode(node, position, depth);
    if (depth == 0) return 1;
    return 1 + checkTree(node.left, 2 * position, depth - 1)
        + checkTree(node.right, 2 * position + 1, depth - 1);
  }

  @Override
  public Client makeClient(int thread) {
    return new TreesClient();
  }

  @Override
  public long audit() {
    return checkTree(longLived, 1, longLived.depth);
  }

  private final class TreesClient implements Client {
    private Node finished;
    private long digest;

    @Override
    public void serve(long request, long scheduled) {
      long turns = SplitMix.scramble(request);
      for (int depth = SHALLOWEST; depth <= maxDepth; depth += 2) {
        buildMany(true, depth, turns);
        buildMany(false, depth, turns);
      }
      digest = SplitMix.fold(digest, checkPath(longLived, 1, longLived.depth, turns));
    }

    @Override
    public long checksum() {
      return digest;
    }

    private void buildMany(boolean topDown, int depth, long turns) {
      int trees = (int) (nodesInTree(DEEPEST) / nodesInTree(depth));
      for (int tree = 1; tree <= trees; ++tree) {
        finished = topDown ? buildTopDown(tree, depth) : buildBottomUp(tree, depth);
      }
      digest = SplitMix.fold(digest, checkPath(finished, trees, depth, turns));
    }
  }
}
