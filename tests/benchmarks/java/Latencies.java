import java.util.Arrays;

/** A histogram of nanoseconds with three significant digits. Recording allocates nothing. */
final class Latencies {
  private static final int SUB_BUCKET_BITS = 10;

  private final long[] counts = new long[40 << SUB_BUCKET_BITS];
  private long total;
  private long max;

  void record(long nanoseconds) {
    int shift = Math.max(0, 63 - SUB_BUCKET_BITS - Long.numberOfLeadingZeros(nanoseconds));
    ++counts[(shift << SUB_BUCKET_BITS) + (int) (nanoseconds >> shift)];
    ++total;
    max = Math.max(max, nanoseconds);
  }

  void clear() {
    Arrays.fill(counts, 0);
    total = max = 0;
  }

  void add(Latencies other) {
    for (int i = 0; i < counts.length; ++i) counts[i] += other.counts[i];
    total += other.total;
    max = Math.max(max, other.max);
  }

  long max() {
    return max;
  }

  long quantile(double share) {
    long rank = (long) Math.ceil(share * total);
    int index = 0;
    for (long seen = counts[0]; seen < rank; seen += counts[index]) ++index;
    int shift = Math.max(0, (index >> SUB_BUCKET_BITS) - 1);
    return (long) (index - (shift << SUB_BUCKET_BITS)) << shift;
  }
}
