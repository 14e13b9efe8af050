/** Sizes in whole words, uniform in a range. Every second one mirrors the one before. */
final class SizeRange {
  private static final int WORD = 8;

  private final long least;
  private final long most;
  private long last;
  private boolean mirrored = true;

  SizeRange(long least, long most) {
    this.least = inWholeWords(least);
    this.most = inWholeWords(most);
    Cell.lengthFor(this.most);
  }

  static long inWholeWords(long size) {
    return (size + WORD - 1) / WORD * WORD;
  }

  /** Each user draws from its own. */
  SizeRange copy() {
    return new SizeRange(least, most);
  }

  long mean() {
    return (least + most) / 2;
  }

  long draw(SplitMix random) {
    mirrored = !mirrored;
    last = mirrored ? least + most - last
                    : least + (long) WORD * random.below((int) ((most - least) / WORD + 1));
    return last;
  }
}
