import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What this JVM has used, by the kernel's count. */
final class Usage {
  private static final double TICKS_PER_SECOND = 100;
  /** A line of /proc/PID/task/TID/stat for a collector's thread, up to its user and system time. */
  private static final Pattern COLLECTOR_THREAD = Pattern.compile(
      "\\((?:GC Thread|G1 |Shenandoah|Z[A-Z]|VM Thread)[^)]*\\)(?: \\S+){11} (\\d+) (\\d+)");
  private static final Pattern PEAK_RSS = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  private Usage() {}

  static double gcCpuSeconds() {
    long ticks = 0;
    for (File thread : new File("/proc/self/task").listFiles()) {
      try {
        Matcher times = COLLECTOR_THREAD.matcher(Files.readString(Path.of(thread + "/stat")));
        if (times.find()) ticks += Long.parseLong(times.group(1)) + Long.parseLong(times.group(2));
      } catch (IOException ended) {
        // Compiler threads come and go; a collector's stay.
      }
    }
    return ticks / TICKS_PER_SECOND;
  }

  static long peakRssBytes() throws IOException {
    Matcher peak = PEAK_RSS.matcher(Files.readString(Path.of("/proc/self/status")));
    return Long.parseLong(peak.results().findFirst().orElseThrow().group(1)) * 1024;
  }
}
