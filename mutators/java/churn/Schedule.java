/** How the rate moves between an idle level and its full value: mutators/churn/schedule.cpp. */
record Schedule(Pattern pattern, long period, double idleLevel) {
  enum Pattern { STEADY, STEP, SQUARE, RAMP }

  static double toSeconds(long time) {
    return time / 1e9;
  }

  static long scaled(long time, double factor) {
    return (long) Math.rint(toSeconds(time) * factor * 1e9);
  }

  /** When as much work has become due as `steady` at the full rate would bring. */
  long when(long steady) {
    if (pattern == Pattern.STEADY) return steady;
    if (pattern == Pattern.STEP) return afterStep(steady, period);
    return pattern == Pattern.SQUARE ? onSquareWave(steady) : onRamp(steady);
  }

  private long afterStep(long work, long idleTime) {
    long idleWork = scaled(idleTime, idleLevel);
    return work < idleWork ? scaled(work, 1 / idleLevel) : idleTime + work - idleWork;
  }

  private long onSquareWave(long work) {
    long idleTime = period / 2;
    long workPerPeriod = scaled(idleTime, idleLevel) + period - idleTime;
    return work / workPerPeriod * period + afterStep(work % workPerPeriod, idleTime);
  }

  private long onRamp(long work) {
    long rampWork = scaled(period, (1 + idleLevel) / 2);
    if (work >= rampWork) return period + work - rampWork;
    double rise = 1 - idleLevel;
    double level =
        Math.sqrt(idleLevel * idleLevel + 2 * rise * toSeconds(work) / toSeconds(period));
    return scaled(period, (level - idleLevel) / rise);
  }
}
