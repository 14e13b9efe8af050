/** Makes objects that die at once, in a way that the compiler cannot leave out. */
final class Litter {
  private int[] latest;

  /** Returns `size`. */
  long drop(long size) {
    latest = new int[Cell.lengthFor(size)];
    return size;
  }

  /** Lets go of the latest one, which matters if it is large. */
  void sweep() {
    latest = null;
  }
}
