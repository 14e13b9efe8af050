import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Phaser;

/**
 * Usage: Twin cache|trees [NAME=NUMBER...], with evaclab's options and parameters, and times in
 * seconds. Prints a line of JSON with evaclab's names. With collect=1 it then calls System.gc().
 */
final class Twin {
  private static final double NEVER = 1e9;
  private static final int OUT_OF_MEMORY = 3;
  private static final int CORRUPT = 4;

  private final Workload workload;
  private final List<Driver> drivers = new ArrayList<>();
  private volatile long windowStart;

  private Twin(String name, Options options) {
    workload = setUp(name, options);
    int threads = (int) options.number("threads", 1);
    double rate = options.number("rate", 0);
    for (int thread = 0; thread < threads; ++thread) {
      drivers.add(new Driver(workload.makeClient(thread), thread, threads, rate));
    }
  }

  public static void main(String[] arguments) throws InterruptedException, IOException {
    Thread.setDefaultUncaughtExceptionHandler(Twin::exitWith);
    Options options = new Options(List.of(arguments).subList(1, arguments.length));
    double warmup = options.number("warmup", 0);
    long ops = (long) options.number("ops", Long.MAX_VALUE);
    double duration = options.number("duration", ops == Long.MAX_VALUE ? 10 : NEVER);
    boolean collect = options.number("collect", 0) != 0;
    Twin twin = new Twin(arguments[0], options);
    options.requireAllRead();

    if (warmup > 0) twin.runWindow(warmup, Long.MAX_VALUE);
    double gcCpuBefore = Usage.gcCpuSeconds();
    twin.runWindow(duration, ops);
    // In one piece, since the JVM's log shares the stream.
    System.out.print(twin.result(Usage.gcCpuSeconds() - gcCpuBefore));
    if (collect) System.gc();
    Reference.reachabilityFence(twin);
  }

  private static Workload setUp(String name, Options options) {
    long seed = (long) options.number("seed", 1);
    if (name.equals("cache")) return new Cache(options, seed);
    if (name.equals("trees")) return new Trees(options);
    throw new IllegalArgumentException("no twin of " + name);
  }

  private static void exitWith(Thread thread, Throwable error) {
    try {
      error.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(error instanceof OutOfMemoryError ? OUT_OF_MEMORY : CORRUPT);
    }
  }

  private void runWindow(double seconds, long ops) throws InterruptedException {
    Phaser ready = new Phaser(drivers.size()) {
      @Override
      protected boolean onAdvance(int phase, int parties) {
        windowStart = System.nanoTime();
        return true;
      }
    };
    List<Thread> threads = new ArrayList<>();
    for (Driver driver : drivers) {
      threads.add(new Thread(() -> {
        ready.arriveAndAwaitAdvance();
        driver.run(windowStart, (long) (seconds * 1e9), ops);
      }));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) thread.join();
  }

  private String result(double gcCpuSeconds) throws IOException {
    Latencies latencies = new Latencies();
    long served = 0;
    long nanoseconds = 1;
    long checksum = workload.audit();
    for (Driver driver : drivers) {
      latencies.add(driver.latencies);
      served += driver.served;
      nanoseconds = Math.max(nanoseconds, driver.end - windowStart);
      checksum = SplitMix.fold(checksum, driver.client.checksum());
    }
    return String.format(Locale.ROOT,
        "{\"checksum\": \"%016x\", \"metrics\": {\"ops.count\": %d, \"ops.per-second\": %g, "
            + "\"gc.cpu-per-op\": %g, \"latency.p99.9\": %g, \"latency.max\": %g, "
            + "\"memory.peak-rss\": %d}}%n",
        SplitMix.scramble(checksum), served, served * 1e9 / nanoseconds,
        gcCpuSeconds / Math.max(served, 1), latencies.quantile(0.999) / 1e9, latencies.max() / 1e9,
        Usage.peakRssBytes());
  }
}
