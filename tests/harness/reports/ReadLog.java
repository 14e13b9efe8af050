import java.util.Locale;
import org.HdrHistogram.EncodableHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;

/** Prints, as JSON, what the reference library finds in an interval log. */
class ReadLog {
  public static void main(String[] arguments) throws Exception {
    System.out.printf("{\"latency\": %s, \"pause\": %s}%n", summary(arguments[0], null),
        summary(arguments[0], "pause"));
  }

  static String summary(String path, String tag) throws Exception {
    HistogramLogReader reader = new HistogramLogReader(path);
    Histogram total = new Histogram(3);
    int intervals = 0;
    for (EncodableHistogram next; (next = reader.nextIntervalHistogram()) != null;) {
      if (!java.util.Objects.equals(next.getTag(), tag)) continue;
      total.add((Histogram) next);
      ++intervals;
    }
    return String.format(Locale.ROOT,
        "{\"intervals\": %d, \"count\": %d, \"p50\": %de-9, \"p99\": %de-9, \"p99.9\": %de-9, "
            + "\"max\": %de-9}",
        intervals, total.getTotalCount(), total.getValueAtPercentile(50),
        total.getValueAtPercentile(99), total.getValueAtPercentile(99.9), total.getMaxValue());
  }
}
