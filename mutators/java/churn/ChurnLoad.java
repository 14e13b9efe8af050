import java.util.Locale;

/** Churn's parameters as amounts an op, as in mutators/churn/load.cpp. */
final class ChurnLoad {
  /** What becomes of allocated bytes. */
  enum Fate { GARBAGE, MIDDLE, LONG, LEAKED, LARGE_ARRAY }

  final long opSize;
  final long live;
  final SizeRange keptSizes;
  final SizeRange garbageSizes;
  final long largeSize;
  final long middleLifetime;
  final double storesPerOp;
  final double setUpGarbage;
  final String shape;
  final double skew;
  final Schedule schedule;
  final Profile rateProfile;
  final Profile liveProfile;
  final double hotShare;
  final long clumpPeriod;
  final double denseShare;
  final long densePeriod;
  final boolean keepsPace;
  private final double[] shares;

  ChurnLoad(Parameters parameters) {
    double allocationRate = parameters.number("allocation-rate");
    opSize = parameters.whole("op-size");
    double defaultRate = (double) (long) (0x1p20 * allocationRate) / opSize;
    live = parameters.whole("live-size");
    keptSizes = new SizeRange(parameters.whole("min-size"), parameters.whole("max-size"));
    long garbageSize = parameters.whole("garbage-size");
    garbageSizes = garbageSize == 0 ? keptSizes : new SizeRange(garbageSize, garbageSize);
    largeSize = SizeRange.inWholeWords(parameters.whole("large-size"));
    middleLifetime = parameters.whole("mid-lifetime");
    storesPerOp = parameters.number("mutation-rate") / defaultRate;
    setUpGarbage = parameters.number("set-up-garbage");
    shape = parameters.text("shape");
    skew = parameters.number("skew");
    schedule =
        new Schedule(Schedule.Pattern.valueOf(parameters.text("schedule").toUpperCase(Locale.ROOT)),
            parameters.whole("schedule-period"), parameters.number("idle-level"));
    long profileStep = parameters.whole("profile-step");
    rateProfile = new Profile(parameters.text("rate-profile"), profileStep);
    liveProfile = new Profile(parameters.text("live-profile"), profileStep);
    hotShare = parameters.number("hot-share");
    clumpPeriod = parameters.whole("clump-period");
    denseShare = parameters.number("dense-share");
    densePeriod = parameters.whole("dense-period");
    keepsPace = parameters.text("keep-pace").equals("on");

    shares = new double[] {0, parameters.number("mid-share"), parameters.number("long-share"),
        parameters.number("leak-rate") / allocationRate, parameters.number("large-share")};
    double taken = 0;
    for (double share : shares) taken += share;
    shares[Fate.GARBAGE.ordinal()] = Math.max(1 - taken, 0);
  }

  double share(Fate fate) {
    return shares[fate.ordinal()];
  }

  /** The steady size of all objects of middle lifetime. */
  long middleLive(double opsPerSecond) {
    return (
        long) (opSize * (share(Fate.MIDDLE) * opsPerSecond * Schedule.toSeconds(middleLifetime)));
  }
}
