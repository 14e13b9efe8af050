import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;

/**
 * NAME=VALUE arguments, as evaclab has resolved them: sizes in bytes and times in nanoseconds. Each
 * is read once, so that one which a twin does not know is refused rather than ignored.
 */
final class Parameters {
  /** The message is for the user. */
  static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refused(String complaint) {
      super(complaint);
    }
  }

  private final Map<String, String> unread = new HashMap<>();

  Parameters(String[] arguments) {
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      if (parts.length < 2) throw new Refused("expected NAME=VALUE, not " + argument);
      unread.put(parts[0], parts[1]);
    }
    // It has done its work in resolving the sizes.
    unread.remove("live");
  }

  /** For a length or an index. */
  static int asInt(long count, String what) {
    if (count > Integer.MAX_VALUE - 8) throw new Refused(what + " is too large for Java");
    return (int) count;
  }

  boolean has(String name) {
    return unread.containsKey(name);
  }

  String text(String name) {
    if (!has(name)) throw new Refused("no value for " + name);
    return unread.remove(name);
  }

  double number(String name) {
    return Double.parseDouble(text(name));
  }

  long whole(String name) {
    return Long.parseUnsignedLong(text(name));
  }

  int count(String name) {
    return asInt(whole(name), name);
  }

  void requireAllRead() {
    if (!unread.isEmpty()) throw new Refused("the twin has no " + new TreeSet<>(unread.keySet()));
  }
}
