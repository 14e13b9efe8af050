/** As in mutators/workload.hpp. The constructor is the set-up. */
interface Workload {
  interface Client {
    void serve(long request);

    long checksum();
  }

  Client makeClient(int thread);

  long audit();

  static void check(boolean holds, String what) {
    if (!holds) throw new IllegalStateException(what);
  }
}
