import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One thread's long-lived cells, as in mutators/churn/graphs.cpp. There is at least one. */
abstract class Graph {
  int cells;
  long stampSum;

  Graph(int cells) {
    this.cells = cells;
  }

  static int shareOfCells(int cells, double share) {
    return Math.max((int) (cells * share), 1);
  }

  static Graph build(String shape, int cells, Supplier<int[]> payloads, SplitMix random) {
    Graph graph = switch (shape) {
      case "flat" -> new Flat(cells);
      case "random" -> new Tangle(cells);
      case "fifo" -> new Fifo(cells);
      case "list" -> new InPlaceList(cells);
      case "tree" -> new Tree(cells);
      default -> throw new Parameters.Refused("the twin has no shape " + shape);
    };
    graph.linkUp(() -> {
      Cell.Linked cell = new Cell.Linked(payloads.get());
      graph.stampSum += cell.stamp;
      return cell;
    }, random);
    return graph;
  }

  abstract void linkUp(Supplier<Cell.Linked> make, SplitMix random);

  abstract Cell.Linked pick(SplitMix random);

  abstract void forEach(Consumer<Cell> visit);

  /** Replaces an object with a new one of its size, and returns the new cell. */
  abstract Cell renew(SplitMix random);

  /** Overwrites two references. */
  void mutate(SplitMix random) {
    Cell one = pick(random);
    Cell another = pick(random);
    int[] payload = one.payload;
    int stamp = one.stamp;
    one.payload = another.payload;
    one.stamp = another.stamp;
    another.payload = payload;
    another.stamp = stamp;
  }

  final long audit() {
    var found = new Consumer<Cell>() {
      long count;
      long sum;
      long digest;

      @Override
      public void accept(Cell cell) {
        ++count;
        sum += cell.stamp;
        digest = SplitMix.fold(digest, cell.checkedStamp());
      }
    };
    forEach(found);
    Workload.check(found.count == cells && found.sum == stampSum,
        "churn: long-lived objects were lost or replaced");
    return found.digest;
  }

  /** The caller must put it in the place of `victim`. */
  final Cell.Linked makeSuccessor(Cell victim, SplitMix random) {
    victim.checkedStamp();
    Cell.Linked fresh = new Cell.Linked(Cell.makePayload(victim.payloadSize(), random));
    stampSum += (long) fresh.stamp - victim.stamp;
    return fresh;
  }

  /** One array refers to every cell. */
  static class Flat extends Graph {
    Cell.Linked[] all = new Cell.Linked[cells];
    double hotShare = 1;

    Flat(int cells) {
      super(cells);
    }

    private int drawHotSlot(SplitMix random) {
      int hot = shareOfCells(cells, hotShare);
      return cells - hot + random.below(hot);
    }

    final void makeRoomFor(int most) {
      all = Arrays.copyOf(all, most);
    }

    /** Adds cells, or drops the latest, until it has this share of its room. */
    final void hold(double share, Supplier<int[]> payloads) {
      int wanted = shareOfCells(all.length, share);
      for (; cells < wanted; ++cells) {
        all[cells] = new Cell.Linked(payloads.get());
        stampSum += all[cells].stamp;
      }
      while (cells > wanted) {
        stampSum -= all[--cells].stamp;
        all[cells] = null;
      }
    }

    @Override
    void linkUp(Supplier<Cell.Linked> make, SplitMix random) {
      for (int slot = 0; slot < cells; ++slot) all[slot] = make.get();
    }

    @Override
    Cell.Linked pick(SplitMix random) {
      return all[drawHotSlot(random)];
    }

    @Override
    void forEach(Consumer<Cell> visit) {
      for (int slot = 0; slot < cells; ++slot) visit.accept(all[slot]);
    }

    @Override
    Cell renew(SplitMix random) {
      int slot = drawHotSlot(random);
      return all[slot] = makeSuccessor(all[slot], random);
    }
  }

  /** As flat, and each cell refers to two others. Only payloads are replaced. */
  private static final class Tangle extends Flat {
    /** The cell that brought the latest payload, or the compiler would not allocate it. */
    private Cell carrier;

    Tangle(int cells) {
      super(cells);
    }

    @Override
    void linkUp(Supplier<Cell.Linked> make, SplitMix random) {
      super.linkUp(make, random);
      for (Cell.Linked cell : all) {
        cell.next = pick(random);
        cell.other = pick(random);
      }
    }

    @Override
    Cell renew(SplitMix random) {
      Cell cell = pick(random);
      carrier = makeSuccessor(cell, random);
      cell.payload = carrier.payload;
      cell.stamp = carrier.stamp;
      return carrier;
    }

    @Override
    void mutate(SplitMix random) {
      pick(random).next = pick(random);
      pick(random).other = pick(random);
    }
  }

  /** One chain, whose oldest cell leaves as a new one joins at the far end. */
  private static class Fifo extends Graph {
    final Chain chain = new Chain();
    Cell.Linked cursor;

    Fifo(int cells) {
      super(cells);
    }

    /** Leaves a null cursor if that is the first cell. */
    final Cell.Linked afterCursor() {
      if (chain.after(cursor) == null) cursor = null;
      return chain.after(cursor);
    }

    @Override
    void linkUp(Supplier<Cell.Linked> make, SplitMix random) {
      for (int made = 0; made < cells; ++made) chain.push(make.get());
    }

    @Override
    Cell.Linked pick(SplitMix random) {
      return cursor = afterCursor();
    }

    @Override
    void forEach(Consumer<Cell> visit) {
      chain.forEach(visit);
    }

    @Override
    Cell renew(SplitMix random) {
      Cell.Linked fresh = makeSuccessor(chain.after(null), random);
      if (chain.removeAfter(null) == cursor) cursor = null;
      chain.push(fresh);
      return fresh;
    }
  }

  /** One chain, whose cells are replaced where they are, a few steps apart. */
  private static final class InPlaceList extends Fifo {
    private static final int LONGEST_STRIDE = 8;

    InPlaceList(int cells) {
      super(cells);
    }

    @Override
    Cell renew(SplitMix random) {
      for (int steps = random.below(LONGEST_STRIDE); steps > 0; --steps) pick(random);
      Cell.Linked fresh = makeSuccessor(afterCursor(), random);
      chain.removeAfter(cursor);
      chain.insertAfter(cursor, fresh);
      return cursor = fresh;
    }
  }

  /** A complete binary tree. The children of position p are 2p (`next`) and 2p + 1 (`other`). */
  private static final class Tree extends Graph {
    private Cell.Linked top;

    Tree(int cells) {
      super(cells);
    }

    private Cell.Linked at(int position) {
      if (position == 1) return top;
      return position % 2 == 0 ? at(position / 2).next : at(position / 2).other;
    }

    private Cell.Linked subtree(long position, Supplier<Cell.Linked> make) {
      if (position > cells) return null;
      Cell.Linked cell = make.get();
      cell.next = subtree(2 * position, make);
      cell.other = subtree(2 * position + 1, make);
      return cell;
    }

    private static void visitSubtree(Cell.Linked cell, Consumer<Cell> visit) {
      for (; cell != null; cell = cell.other) {
        visit.accept(cell);
        visitSubtree(cell.next, visit);
      }
    }

    @Override
    void linkUp(Supplier<Cell.Linked> make, SplitMix random) {
      top = subtree(1, make);
    }

    @Override
    Cell.Linked pick(SplitMix random) {
      return at(1 + random.below(cells));
    }

    @Override
    void forEach(Consumer<Cell> visit) {
      visitSubtree(top, visit);
    }

    @Override
    Cell renew(SplitMix random) {
      int position = 1 + random.below(cells);
      Cell.Linked victim = at(position);
      Cell.Linked fresh = makeSuccessor(victim, random);
      fresh.next = victim.next;
      fresh.other = victim.other;
      if (position == 1) return top = fresh;
      Cell.Linked parent = at(position / 2);
      return position % 2 == 0 ? (parent.next = fresh) : (parent.other = fresh);
    }
  }
}
