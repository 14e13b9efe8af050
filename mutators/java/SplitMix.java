/** The generator and digest of heap/base/random.hpp, so that a twin makes the very same choices. */
final class SplitMix {
  static final long GAMMA = 0x9e3779b97f4a7c15L;

  private long state;

  SplitMix(long seed) {
    state = scramble(seed);
  }

  static long scramble(long bits) {
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  static long fold(long digest, long value) {
    return scramble(digest + GAMMA) ^ (value * GAMMA);
  }

  /** Maps 64 random bits to [0, bound). */
  static int below(long bits, int bound) {
    return (int) (Math.multiplyHigh(bits, bound) + (bits >> 63 & bound));
  }

  long next() {
    return scramble(state += GAMMA);
  }

  int below(int bound) {
    return below(next(), bound);
  }

  double fraction() {
    return (next() >>> 11) * 0x1p-53;
  }
}
