import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;

/**
 * Runs the twin of a workload for `evaclab --java`, which gives it the workload's parameters and
 * those that `Load` reads. It tells evaclab how the run goes through the file that `report` names,
 * a line at a time; harness/engines/jvm/twin_report.hpp explains the lines.
 */
final class Twin {
  private static final int CRASHED = 1;
  private static final int REFUSED = 2;
  private static final int OUT_OF_MEMORY = 3;
  private static final int CORRUPT = 4;
  private static final long HEARTBEAT_MILLISECONDS = 50;
  /** Made beforehand, since allocating could stall the thread that reports. */
  private static final byte[] ALIVE = "alive\n".getBytes();

  private final Load load;
  private final Workload workload;
  private final LoadLoop[] loops;
  private final PrintStream report;

  private Twin(Parameters parameters) throws IOException {
    report = new PrintStream(
        new BufferedOutputStream(new FileOutputStream(parameters.text("report"), true)));
    load = new Load(parameters);
    loops = new LoadLoop[load.context.threads()];
    String name = parameters.text("workload");
    workload = switch (name) {
      case "cache" -> new Cache(parameters, load.context);
      case "churn" -> new Churn(parameters, load.context);
      case "trees" -> new Trees(parameters);
      default -> throw new Parameters.Refused("there is no twin of " + name);
    };
    parameters.requireAllRead();
  }

  public static void main(String[] arguments) throws InterruptedException, IOException {
    Thread.setDefaultUncaughtExceptionHandler(Twin::exitWith);
    Twin twin = new Twin(new Parameters(arguments));
    twin.runLoad();
    twin.reportResults();
  }

  private static void exitWith(Thread thread, Throwable error) {
    int status = OUT_OF_MEMORY;
    try {
      if (error instanceof OutOfMemoryError) {
        System.err.println(error);
      } else if (error instanceof Parameters.Refused || error instanceof Workload.Corruption) {
        status = error instanceof Parameters.Refused ? REFUSED : CORRUPT;
        System.err.println(error.getMessage());
      } else {
        status = CRASHED;
        error.printStackTrace();
      }
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  private void runLoad() throws InterruptedException {
    CountDownLatch done = new CountDownLatch(loops.length);
    Phaser ready = new Phaser(loops.length) {
      @Override
      protected boolean onAdvance(int phase, int parties) {
        load.start = System.nanoTime();
        reportInstant("load ", load.start);
        return true;
      }
    };
    stopOnSignal();
    for (int number = 0; number < loops.length; ++number) {
      int thread = number;
      new Thread(() -> {
        loops[thread] = new LoadLoop(workload, load, thread);
        ready.arriveAndAwaitAdvance();
        loops[thread].run();
        done.countDown();
      }, "mutator-" + thread).start();
    }
    while (!done.await(HEARTBEAT_MILLISECONDS, TimeUnit.MILLISECONDS)) {
      if (!load.advanced) continue;
      load.advanced = false;
      report.write(ALIVE, 0, ALIVE.length);
      report.flush();
    }
    // For timing a collection of the loaded heap. If a cycle is under way, generational Shenandoah
    // may return when that one ends; the second request then outlasts the first one's cycle.
    if (Boolean.getBoolean("evaclab.collect")) {
      System.gc();
      System.gc();
    }
    reportInstant("end ", System.nanoTime());
  }

  /** A run that is interrupted still reports what it has measured. */
  private void stopOnSignal() {
    Thread main = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      load.stopping = true;
      try {
        main.join();
      } catch (InterruptedException ignored) {
        // The JVM is ending anyway.
      }
    }));
  }

  /** Without `+`, whose first use takes milliseconds. */
  private void reportInstant(String key, long instant) {
    report.print(key);
    report.println(instant);
    report.flush();
  }

  private void reportResults() {
    load.served.print("served", report);
    load.followedUp.print("followed-up", report);
    load.missed.print("missed", report);
    long allocated = 0;
    for (LoadLoop loop : loops) allocated += loop.allocated;
    report.println("allocated " + allocated);
    report.flush();
    if (load.stopping) return;

    long checksum = workload.audit();
    for (LoadLoop loop : loops) checksum = SplitMix.fold(checksum, loop.client.checksum());
    report.println("checksum " + Long.toUnsignedString(SplitMix.scramble(checksum)));
    report.flush();
  }
}
