/** As in mutators/workload.hpp. The constructor is the set-up, and times are in nanoseconds. */
interface Workload {
  long NEVER = 1L << 61;

  /** `rate` is that by which requests are scheduled, in a closed loop too. */
  record Context(int threads, long seed, double rate) {}

  interface Client {
    void serve(long request, long scheduled);

    default long nextFollowUp() {
      return NEVER;
    }

    default void followUp() {}

    long checksum();
  }

  final class Corruption extends RuntimeException {
    private static final long serialVersionUID = 1;

    Corruption(String what) {
      super(what);
    }
  }

  Client makeClient(int thread);

  default long reschedule(long steady) {
    return steady;
  }

  long audit();

  static void check(boolean holds, String what) {
    if (!holds) throw new Corruption(what);
  }
}
