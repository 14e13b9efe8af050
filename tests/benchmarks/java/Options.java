import java.util.HashMap;
import java.util.Map;

/** NAME=NUMBER arguments. Each is read once, so that one which nothing reads can be refused. */
final class Options {
  private final Map<String, Double> unread = new HashMap<>();

  Options(Iterable<String> arguments) {
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      unread.put(parts[0], Double.valueOf(parts[1]));
    }
  }

  double number(String name, double fallback) {
    Double value = unread.remove(name);
    return value == null ? fallback : value;
  }

  void requireAllRead() {
    if (!unread.isEmpty()) throw new IllegalArgumentException("unknown: " + unread.keySet());
  }
}
