import java.util.concurrent.locks.LockSupport;

/** One thread's load, by the rules of the harness's LoadLoop. Times are in nanoseconds. */
final class Driver {
  private static final int GRACE_DIVISOR = 100;

  final Workload.Client client;
  /** These three are about the latest window. */
  final Latencies latencies = new Latencies();
  long served;
  long end;

  private final int thread;
  private final int threads;
  /** Between the requests of all threads together; zero for a closed loop. */
  private final double interval;
  private long request;

  Driver(Workload.Client client, int thread, int threads, double rate) {
    this.client = client;
    this.thread = thread;
    this.threads = threads;
    interval = rate > 0 ? 1e9 / rate : 0;
    request = thread;
  }

  /** Serves a window, which ends with its duration or its ops and inherits no backlog. */
  void run(long start, long duration, long ops) {
    latencies.clear();
    long deadline = start + duration;
    long lastCall = deadline + duration / GRACE_DIVISOR;
    long share = (ops - 1 - thread) / threads + 1;
    long now = start;
    long count = 0;
    while (count < share && now < lastCall) {
      long due = interval > 0 ? start + scheduled(count) : now;
      if (due >= deadline) break;
      if (now < due) {
        LockSupport.parkNanos(due - now);
        now = System.nanoTime();
        continue;
      }
      client.serve(request);
      now = System.nanoTime();
      latencies.record(now - due);
      request += threads;
      ++count;
    }
    served = count;
    end = now;
    for (; interval > 0 && count < share && scheduled(count) < duration; ++count) {
      latencies.record(now - start - scheduled(count));
    }
  }

  private long scheduled(long count) {
    return (long) ((count * threads + thread) * interval);
  }
}
