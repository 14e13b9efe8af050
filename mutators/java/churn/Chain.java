import java.util.function.Consumer;

/** Cells linked through `next`, as in mutators/containers/queue.hpp. Null stands for either end. */
final class Chain {
  private Cell.Linked head;
  private Cell.Linked tail;

  Cell.Linked after(Cell.Linked previous) {
    return previous == null ? head : previous.next;
  }

  void insertAfter(Cell.Linked previous, Cell.Linked cell) {
    Cell.Linked next = after(previous);
    join(previous, cell);
    join(cell, next);
  }

  void push(Cell.Linked cell) {
    insertAfter(tail, cell);
  }

  /** Clears the cell's link, or an old cell would keep its young neighbours alive. */
  Cell.Linked removeAfter(Cell.Linked previous) {
    Cell.Linked cell = after(previous);
    join(previous, cell.next);
    cell.next = null;
    return cell;
  }

  void forEach(Consumer<Cell> visit) {
    for (Cell.Linked cell = head; cell != null; cell = cell.next) visit.accept(cell);
  }

  private void join(Cell.Linked first, Cell.Linked second) {
    if (first == null) {
      head = second;
    } else {
      first.next = second;
    }
    if (second == null) tail = first;
  }
}
