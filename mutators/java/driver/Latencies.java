import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * Nanoseconds, in the buckets of evaclab's histogram. The counts lie outside the heap, so that they
 * are no part of the load.
 */
final class Latencies {
  private static final int SUB_BUCKET_BITS = 10;

  private final LongBuffer counts =
      ByteBuffer.allocateDirect((indexOf(Long.MAX_VALUE) + 1) * Long.BYTES)
          .order(ByteOrder.nativeOrder())
          .asLongBuffer();
  private long max;

  static int indexOf(long nanoseconds) {
    int shift = Math.max(0, 63 - SUB_BUCKET_BITS - Long.numberOfLeadingZeros(nanoseconds));
    return (shift << SUB_BUCKET_BITS) + (int) (nanoseconds >> shift);
  }

  private static long highestAt(int index) {
    int shift = Math.max(0, (index >> SUB_BUCKET_BITS) - 1);
    return (index - (shift << SUB_BUCKET_BITS) + 1L << shift) - 1;
  }

  /** The caller holds this object's lock. */
  void record(long nanoseconds, long times) {
    int index = indexOf(nanoseconds);
    counts.put(index, counts.get(index) + times);
    max = Math.max(max, nanoseconds);
  }

  /** A line "KEY NANOSECONDS COUNT" for each bucket in use. */
  synchronized void print(String key, PrintStream out) {
    for (int index = 0; index <= indexOf(max); ++index) {
      if (counts.get(index) == 0) continue;
      out.println(key + " " + Math.min(highestAt(index), max) + " " + counts.get(index));
    }
  }
}
