import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** One thread of churn, as in mutators/churn/churner.cpp. */
final class Churner implements Workload.Client {
  private static final ChurnLoad.Fate[] FATES = ChurnLoad.Fate.values();
  private static final int SLICE = 4096;
  /** A follow-up waits this part of a lifetime for a request to do its work. */
  private static final int EXPIRY_SLACK = 32;
  /** A thread that keeps pace makes up for this much, since timers wake it late. */
  private static final long PACE_SLACK = 100_000;

  private final ChurnLoad load;
  private final Churn.Shard shard;
  private final SplitMix random;
  private final SizeRange keptSizes;
  private final SizeRange garbageSizes;
  private final Litter litter = new Litter();
  /** An op is cut into slices, so that objects of all fates lie among each other. */
  private final long slices;
  private final double[] bytesPerSlice = new double[FATES.length];
  private final double storesPerOp;
  /** Owed bit by bit and paid in whole objects, so that the rates are exact over time. */
  private final double[] bytesOwed = new double[FATES.length];
  private double storesOwed;
  private long nextExpiry;
  private long clump = -1;
  private long denseClump = -1;
  /** Saved up for the next dense clump. */
  private final double[] forDense = new double[FATES.length];
  /** Of the live profile, at the latest one. */
  private double denseLevel;
  /** When the schedule would have begun, for the thread to be on time. */
  private long paceOrigin = Long.MIN_VALUE;
  private final Supplier<int[]> growth = this::makePayloadInPlaceOfGarbage;
  private long digest;

  /** `weight` is the thread's part of the load, where one is the mean. */
  Churner(ChurnLoad load, Churn.Shard shard, double weight, double largeWeight, long seed) {
    this.load = load;
    this.shard = shard;
    random = new SplitMix(seed);
    keptSizes = load.keptSizes.copy();
    garbageSizes = load.garbageSizes.copy();
    slices = Math.max(1, (long) (load.opSize * weight) / SLICE);
    storesPerOp = load.storesPerOp * weight;
    for (ChurnLoad.Fate fate : FATES) {
      boolean large = fate == ChurnLoad.Fate.LARGE_ARRAY;
      bytesPerSlice[fate.ordinal()] =
          load.opSize * load.share(fate) * (large ? largeWeight : weight) / slices;
      // Or all threads would begin with an object of each kind.
      SizeRange sizes = fate == ChurnLoad.Fate.GARBAGE ? garbageSizes : keptSizes;
      bytesOwed[fate.ordinal()] = -(large ? load.largeSize : sizes.mean()) * random.fraction();
    }
    expire(Long.MIN_VALUE);
  }

  @Override
  public void serve(long request, long scheduled) {
    if (load.keepsPace) keepPace(scheduled);
    expire(scheduled);
    boolean savingUp = !beginClump(scheduled);
    if (!savingUp && load.liveProfile.varies() && shard.longLived() instanceof Graph.Flat flat) {
      double level = load.liveProfile.levelAt(scheduled);
      flat.hold(level + (denseLevel - level) * load.denseShare, growth);
    }
    for (long slice = 0; slice < slices; ++slice) {
      for (int fate = 0; fate < FATES.length; ++fate) {
        boolean clumps = FATES[fate] == ChurnLoad.Fate.MIDDLE || FATES[fate] == ChurnLoad.Fate.LONG;
        double later = clumps ? bytesPerSlice[fate] * load.denseShare : 0;
        forDense[fate] += later;
        double owed = bytesOwed[fate] - (later - bytesPerSlice[fate]);
        while (owed > 0 && !(clumps && savingUp)) owed -= allocate(FATES[fate], scheduled);
        bytesOwed[fate] = owed;
      }
    }
    litter.sweep();
    if (shard.longLived() != null) {
      for (storesOwed += storesPerOp; storesOwed > 0; storesOwed -= 2) {
        shard.longLived().mutate(random);
      }
    }
    digest = SplitMix.fold(digest, random.next());
  }

  /** False if this op makes no kept objects. */
  private boolean beginClump(long now) {
    boolean dense = load.denseShare > 0 && now / load.densePeriod != denseClump;
    if (dense) {
      denseClump = now / load.densePeriod;
      denseLevel = load.liveProfile.levelAt(now);
      for (int fate = 0; fate < FATES.length; ++fate) {
        bytesOwed[fate] += forDense[fate];
        forDense[fate] = 0;
      }
    }
    if (load.clumpPeriod == 0) return true;
    long before = clump;
    clump = now / load.clumpPeriod;
    return dense || clump != before;
  }

  private void keepPace(long scheduled) {
    long now = System.nanoTime();
    paceOrigin = Math.max(paceOrigin, now - scheduled - PACE_SLACK);
    for (; paceOrigin + scheduled > now; now = System.nanoTime()) {
      LockSupport.parkNanos(paceOrigin + scheduled - now);
    }
  }

  private int[] makePayloadInPlaceOfGarbage() {
    long size = keptSizes.draw(random);
    bytesOwed[ChurnLoad.Fate.GARBAGE.ordinal()] -= size + Cell.SIZE;
    return Cell.makePayload(size, random);
  }

  private long allocate(ChurnLoad.Fate fate, long now) {
    if (fate == ChurnLoad.Fate.LONG && shard.longLived() != null) {
      return Cell.SIZE + shard.longLived().renew(random).payloadSize();
    }
    if (fate == ChurnLoad.Fate.LARGE_ARRAY) {
      litter.sweep();
      return litter.drop(load.largeSize);
    }
    if (fate != ChurnLoad.Fate.MIDDLE && fate != ChurnLoad.Fate.LEAKED) {
      return litter.drop(garbageSizes.draw(random));
    }
    long size = keptSizes.draw(random);
    int[] payload = Cell.makePayload(size, random);
    if (fate == ChurnLoad.Fate.LEAKED) {
      shard.leaked().push(new Cell.Linked(payload));
    } else {
      if (nextExpiry == Workload.NEVER) nextExpiry = now + load.middleLifetime;
      shard.middleLived().add(new Cell.Timed(payload, now + load.middleLifetime));
    }
    return size + Cell.SIZE;
  }

  private void expire(long now) {
    Cell.Timed oldest;
    while ((oldest = shard.middleLived().peek()) != null && oldest.expiry <= now) {
      digest = SplitMix.fold(digest, shard.middleLived().remove().checkedStamp());
    }
    nextExpiry = oldest == null ? Workload.NEVER : oldest.expiry;
  }

  /** Objects also die on time while no requests come. */
  @Override
  public long nextFollowUp() {
    return nextExpiry + load.middleLifetime / EXPIRY_SLACK;
  }

  @Override
  public void followUp() {
    expire(nextFollowUp());
  }

  @Override
  public long checksum() {
    return digest;
  }
}
