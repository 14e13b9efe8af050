/** The twin of mutators/micro/cache.cpp. */
final class Cache implements Workload {
  private static final int SHORTEST_VALUE = 64;
  private static final int RING_SLOTS = 1024;

  private record Entry(byte[] value, long key) {}

  private record Temporary(long request, long serial, int spare) {}

  private final Entry[] table;
  private final int batch;
  private final int temporaries;
  private final long replaceBelow;
  private final long seed;

  Cache(Parameters parameters, Context context) {
    table = new Entry[parameters.count("entries")];
    batch = parameters.count("batch");
    temporaries = parameters.count("temporaries");
    replaceBelow = (long) (parameters.number("replace") * 0x1p32);
    seed = context.seed();
    long random = SplitMix.scramble(seed);
    for (int slot = 0; slot < table.length; ++slot) {
      table[slot] = makeEntry(slot, SplitMix.scramble(random += SplitMix.GAMMA));
    }
  }

  private static Entry makeEntry(int slot, long bits) {
    long key = (long) slot << 32 | (bits >>> 8 & 0xffffffffL);
    byte[] value = new byte[SHORTEST_VALUE + (int) (bits & 0xff)];
    value[0] = (byte) key;
    return new Entry(value, key);
  }

  private static long readEntry(Entry[] table, int slot) {
    Entry entry = table[slot];
    Workload.check(entry.value[0] == (byte) entry.key && entry.key >>> 32 == slot,
        "an entry does not match its slot or its value");
    return entry.key;
  }

  @Override
  public Client makeClient(int thread) {
    return new CacheClient(SplitMix.fold(seed, thread));
  }

  @Override
  public long audit() {
    long keySum = 0;
    for (int slot = 0; slot < table.length; ++slot) keySum += readEntry(table, slot);
    return keySum;
  }

  private final class CacheClient implements Client {
    private final Temporary[] ring = new Temporary[RING_SLOTS];
    private long randomState;
    private long keySum;
    private long temporariesMade;

    CacheClient(long seed) {
      randomState = SplitMix.scramble(seed);
    }

    @Override
    public void serve(long request, long scheduled) {
      accessEntries(table);
      makeTemporaries(ring, request);
    }

    @Override
    public long checksum() {
      return SplitMix.fold(keySum, temporariesMade);
    }

    private void accessEntries(Entry[] table) {
      long random = randomState;
      long sum = keySum;
      for (int i = 0; i < batch; ++i) {
        long bits = SplitMix.scramble(random += SplitMix.GAMMA);
        int slot = SplitMix.below(bits, table.length);
        if ((bits & 0xffffffffL) < replaceBelow) {
          table[slot] = makeEntry(slot, SplitMix.scramble(random += SplitMix.GAMMA));
        } else {
          sum += readEntry(table, slot);
        }
      }
      randomState = random;
      keySum = sum;
    }

    private void makeTemporaries(Temporary[] ring, long request) {
      long first = temporariesMade;
      int count = temporaries;
      if (first >= RING_SLOTS) {
        Workload.check(ring[(int) first & (RING_SLOTS - 1)].serial == first - RING_SLOTS,
            "the ring has lost its oldest temporary");
      }
      for (int i = 0; i < count; ++i) {
        ring[((int) first + i) & (RING_SLOTS - 1)] = new Temporary(request, first + i, 0);
      }
      temporariesMade = first + count;
    }
  }
}
