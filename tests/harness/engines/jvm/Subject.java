import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Stands in for a user's program. Its arguments are steps to take, as NAME or NAME=VALUE. */
final class Subject {
  private static final List<byte[]> KEPT = new ArrayList<>();
  private static byte[] latest;

  public static void main(String[] steps) throws IOException, InterruptedException {
    for (String step : steps) {
      String[] parts = (step + "=").split("=", -1);
      String value = parts[1];
      switch (parts[0]) {
        case "allocate" -> allocate(Integer.parseInt(value), false);
        case "keep" -> allocate(Integer.parseInt(value), true);
        case "lose-thread" -> loseThread();
        case "sleep" -> Thread.sleep(Long.parseLong(value));
        case "spin" -> spin(Long.parseLong(value));
        case "collect" -> System.gc();
        case "spawn" -> spawn(value);
        case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(() -> say(value)));
        case "flags" ->
          ManagementFactory.getRuntimeMXBean().getInputArguments().forEach(Subject::say);
        case "exit" -> System.exit(Integer.parseInt(value));
        default -> say(step);
      }
    }
  }

  private static void say(String text) {
    System.out.println("<" + text + ">");
  }

  private static void allocate(int mebibytes, boolean keep) {
    for (int i = 0; i < mebibytes * 1024; ++i) {
      latest = new byte[1024 - 16];
      if (keep) KEPT.add(latest);
    }
  }

  private static void spin(long milliseconds) {
    long end = System.nanoTime() + milliseconds * 1_000_000;
    while (System.nanoTime() < end) Thread.onSpinWait();
  }

  private static void loseThread() throws InterruptedException {
    Thread thread = new Thread(() -> latest = new byte[1 << 30]);
    thread.start();
    thread.join();
  }

  /** The child leaves the process group, as a daemon does. The file gets both processes' ids. */
  private static void spawn(String file) throws IOException {
    Process child = new ProcessBuilder("setsid", "sleep", "60").start();
    Path draft = Path.of(file + ".draft");
    Files.writeString(draft, ProcessHandle.current().pid() + " " + child.pid());
    Files.move(draft, Path.of(file));
  }
}
