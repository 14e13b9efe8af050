/**
 * Holds a payload that is kept, as in mutators/churn/cells.hpp. Sizes include the header, and with
 * 32-bit references they are evaclab's whether or not the JVM's headers are compact.
 */
abstract class Cell {
  static final int SIZE = 32;
  private static final int ARRAY_HEADER = 16;

  /** A cell of a graph or of the leak. */
  static final class Linked extends Cell {
    Linked next;
    Linked other;
    int padding;

    Linked(int[] payload) {
      super(payload);
    }
  }

  /** A cell of middle lifetime. */
  static final class Timed extends Cell {
    final long expiry;
    int padding;

    Timed(int[] payload, long expiry) {
      super(payload);
      this.expiry = expiry;
    }
  }

  /** Its first and last elements carry the stamp. */
  int[] payload;
  int stamp;

  Cell(int[] payload) {
    this.payload = payload;
    stamp = payload[0];
  }

  static int lengthFor(long size) {
    return Parameters.asInt((size - ARRAY_HEADER) / Integer.BYTES, "an object");
  }

  /** The smallest needs room for a stamp, which a full header does not leave. */
  static int[] makePayload(long size, SplitMix random) {
    int[] payload = new int[Math.max(lengthFor(size), 1)];
    int stamp = (int) random.next();
    payload[payload.length - 1] = ~stamp;
    payload[0] = stamp;
    return payload;
  }

  final long payloadSize() {
    return ARRAY_HEADER + (long) (payload.length & ~1) * Integer.BYTES;
  }

  /** Returns the stamp, having checked that the payload is whole and belongs to the cell. */
  final long checkedStamp() {
    int last = payload.length - 1;
    Workload.check(payload[0] == stamp && (last == 0 || payload[last] == ~stamp),
        "churn: an object does not bear its cell's stamp");
    return Integer.toUnsignedLong(stamp);
  }
}
