import java.util.Arrays;

/** Levels over time, as in mutators/churn/profile.cpp. */
final class Profile {
  private final long step;
  private final double[] levels;
  /** The sum of the levels before each. */
  private final double[] workBefore;

  Profile(String text, long step) {
    this.step = step;
    levels = Arrays.stream(text.trim().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
    workBefore = new double[levels.length];
    for (int i = 1; i < levels.length; ++i) workBefore[i] = workBefore[i - 1] + levels[i - 1];
  }

  boolean varies() {
    return levels.length > 1 || levels[0] != 1;
  }

  double levelAt(long time) {
    if (time / step + 1 >= levels.length) return levels[levels.length - 1];
    int index = (int) (time / step);
    double part = Schedule.toSeconds(time % step) / Schedule.toSeconds(step);
    return levels[index] + (levels[index + 1] - levels[index]) * part;
  }

  long when(long steady) {
    double work = Schedule.toSeconds(steady) / Schedule.toSeconds(step);
    int found = Arrays.binarySearch(workBefore, work);
    int index = found >= 0 ? found : -found - 2;
    double steps = index + (work - workBefore[index]) / levels[index];
    return Math.min(Schedule.scaled(step, steps), Workload.NEVER);
  }
}
