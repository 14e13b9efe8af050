/** What the threads of a run share. Times are in nanoseconds, and instants System.nanoTime's. */
final class Load {
  final Workload.Context context;
  final boolean openLoop;
  final long warmup;
  /** One of these two ends the window, and the other is NEVER. */
  final long duration;
  final long ops;

  final Latencies served = new Latencies();
  final Latencies followedUp = new Latencies();
  final Latencies missed = new Latencies();

  volatile long start;
  volatile boolean stopping;
  /** Set by each thread that is not stuck, and cleared once that has been reported. */
  volatile boolean advanced;

  Load(Parameters parameters) {
    context = new Workload.Context(
        parameters.count("threads"), parameters.whole("seed"), parameters.number("rate"));
    openLoop = parameters.text("loop").equals("open");
    warmup = parameters.whole("warmup");
    ops = parameters.has("ops") ? parameters.whole("ops") : Workload.NEVER;
    duration = ops == Workload.NEVER ? parameters.whole("duration") : Workload.NEVER;
  }

  long windowStart() {
    return start + warmup;
  }
}
