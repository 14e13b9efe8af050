import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongPredicate;

/** One thread's load, by the rules of evaclab's own load loop. It allocates nothing as it runs. */
final class LoadLoop {
  private static final int BATCH_SIZE = 256;
  private static final long FLUSH_PERIOD = 10_000_000;
  private static final long LONGEST_NAP = 50_000_000;
  /** A thread that wakes later than this was kept waiting, by a pause or for a core. */
  private static final long SLOWEST_TIMER = 200_000;
  /** An open loop gets this part of its duration again to finish what was due in time. */
  private static final int GRACE_DIVISOR = 100;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  final Workload.Client client;
  /** The bytes that this thread has allocated in the window. */
  long allocated;

  private final Workload workload;
  private final Load load;
  private final int thread;
  private final int threads;
  private final double interval;
  private final long[] batch = new long[BATCH_SIZE];
  private int batched;

  private long request;
  private long now;
  /** The instant from which the schedule counts. */
  private long base;
  private long overslept;
  private long nextFlush;
  private boolean measuring;
  private long requestsLeft = Workload.NEVER;
  private long earliestDue = Long.MIN_VALUE;
  private long deadline = Long.MAX_VALUE;
  private long lastCall = Long.MAX_VALUE;

  LoadLoop(Workload workload, Load load, int thread) {
    client = workload.makeClient(thread);
    this.workload = workload;
    this.load = load;
    this.thread = thread;
    threads = load.context.threads();
    interval = 1e9 / load.context.rate();
    request = thread;
  }

  void run() {
    base = load.start;
    noteWakeUp(base);
    long windowStart = load.windowStart();
    while (!load.stopping) {
      if (!measuring && now >= windowStart) openWindow(windowStart);
      if (!step(measuring ? deadline : windowStart)) break;
    }
    flush();
    if (!measuring) return;
    allocated += THREADS.getCurrentThreadAllocatedBytes();
    if (load.openLoop) recordBacklog();
  }

  /** Serves what is due or waits for it, at most until `limit`. False once the window is over. */
  private boolean step(long limit) {
    long scheduled = scheduled(0);
    long deferred = client.nextFollowUp();
    boolean followUp = deferred < Workload.NEVER && deferred <= scheduled;
    long due =
        load.openLoop ? Math.max(base + (followUp ? deferred : scheduled), earliestDue) : now;
    if (now < Math.min(due, limit) && requestsLeft > 0) {
      waitUntil(Math.min(due, limit));
      return true;
    }
    if (requestsLeft == 0 || due >= deadline || now >= lastCall) return false;

    long start = now;
    if (followUp) {
      client.followUp();
    } else {
      client.serve(request, scheduled);
      request += threads;
      --requestsLeft;
    }
    now = System.nanoTime();
    // Requests that fell due during a late wake-up were held up too, until the thread catches up.
    overslept = Math.min(overslept, start - due);
    if (measuring) note(now - due - overslept, followUp);
    if (batched == BATCH_SIZE || now >= nextFlush) flush();
    return true;
  }

  private long scheduled(long ahead) {
    double steady = Math.min((request + ahead * threads) * interval, Workload.NEVER);
    return workload.reschedule((long) steady);
  }

  private void openWindow(long start) {
    measuring = true;
    // A backlog from the warm-up is not the window's, so the schedule slips by whole turns.
    long backlog = start - base - scheduled(0);
    double turn = interval * threads;
    if (backlog > 0) base += Math.round(Math.min(Math.ceil(backlog / turn) * turn, Workload.NEVER));
    earliestDue = start;
    if (load.ops < Workload.NEVER) {
      requestsLeft = (load.ops + threads - 1 - thread) / threads;
    } else {
      deadline = start + load.duration;
      lastCall = deadline + load.duration / GRACE_DIVISOR;
    }
    allocated = -THREADS.getCurrentThreadAllocatedBytes();
  }

  private void waitUntil(long wanted) {
    if (wanted - now > LONGEST_NAP) flush();
    LockSupport.parkNanos(Math.min(wanted - now, LONGEST_NAP));
    noteWakeUp(wanted);
  }

  private void noteWakeUp(long wanted) {
    now = System.nanoTime();
    overslept = now - wanted <= SLOWEST_TIMER ? Math.max(now - wanted, 0) : 0;
  }

  private void note(long latency, boolean followUp) {
    if (followUp) {
      synchronized (load.followedUp) {
        load.followedUp.record(latency, 1);
      }
    } else {
      batch[batched++] = latency;
    }
  }

  private void flush() {
    synchronized (load.served) {
      while (batched > 0) load.served.record(batch[--batched], 1);
    }
    load.advanced = true;
    // So that a closed loop does not charge the next request for this.
    now = System.nanoTime();
    nextFlush = now + FLUSH_PERIOD;
  }

  /** Takes time for each bucket of the histogram, not for each request that was missed. */
  private void recordBacklog() {
    long cutoff = Math.min(deadline, now) - base;
    if (requestsLeft == 0 || scheduled(0) >= cutoff) return;
    long waiting = endOfRun(0, requestsLeft, ahead -> scheduled(ahead) < cutoff);
    for (long first = 0, end; first < waiting; first = end) {
      long wait = now - base - scheduled(first);
      end = endOfRun(first, waiting,
          ahead -> Latencies.indexOf(now - base - scheduled(ahead)) == Latencies.indexOf(wait));
      synchronized (load.missed) {
        load.missed.record(wait, end - first);
      }
    }
  }

  /** The first number in [from, limit) for which `holds` is false, or `limit`. */
  private static long endOfRun(long from, long limit, LongPredicate holds) {
    for (long step = 1; step > 0;) {
      if (step <= limit - from && holds.test(from + step - 1)) {
        from += step;
        step *= 2;
      } else {
        step /= 2;
      }
    }
    return from;
  }
}
