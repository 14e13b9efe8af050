import java.util.ArrayDeque;
import java.util.function.Consumer;

/** The twin of mutators/churn/churn.cpp. */
final class Churn implements Workload {
  /** All that one thread keeps alive. `longLived` may be null; `middleLived` is by expiry. */
  record Shard(Graph longLived, ArrayDeque<Cell.Timed> middleLived, Chain leaked) {}

  private final ChurnLoad load;
  private final long seed;
  private final double[] weights;
  private final Shard[] shards;
  private long digest;

  Churn(Parameters parameters, Context context) {
    load = new ChurnLoad(parameters);
    seed = context.seed();
    weights = threadWeights(context.threads(), load.skew);
    shards = new Shard[weights.length];
    long middleLive = Math.min(load.middleLive(context.rate()), load.live);
    ShardBuilder builder = new ShardBuilder();
    for (int thread = 0; thread < shards.length; ++thread) {
      double part = weights[thread] / shards.length;
      shards[thread] =
          builder.build((long) ((load.live - middleLive) * part), (long) (middleLive * part));
    }
  }

  /** Zipf's law, scaled to a mean of one. */
  private static double[] threadWeights(int threads, double skew) {
    double[] weights = new double[threads];
    double sum = 0;
    for (int rank = 1; rank <= threads; ++rank) sum += weights[rank - 1] = Math.pow(rank, -skew);
    for (int thread = 0; thread < threads; ++thread) weights[thread] /= sum / threads;
    return weights;
  }

  @Override
  public Client makeClient(int thread) {
    double largeWeight = thread == 0 ? weights.length : 0;
    return new Churner(
        load, shards[thread], weights[thread], largeWeight, SplitMix.fold(seed, thread));
  }

  @Override
  public long reschedule(long steady) {
    return load.rateProfile.varies() ? load.rateProfile.when(steady) : load.schedule.when(steady);
  }

  @Override
  public long audit() {
    Consumer<Cell> check = cell -> digest = SplitMix.fold(digest, cell.checkedStamp());
    for (Shard shard : shards) {
      shard.middleLived.forEach(check);
      shard.leaked.forEach(check);
      if (shard.longLived != null) digest = SplitMix.fold(digest, shard.longLived.audit());
    }
    return digest;
  }

  /** Builds each thread's steady state. What does not fill a whole object passes to the next. */
  private final class ShardBuilder {
    private final SplitMix random = new SplitMix(seed);
    private final SizeRange keptSizes = load.keptSizes.copy();
    private final SizeRange garbageSizes = load.garbageSizes.copy();
    private final Litter litter = new Litter();
    private double garbageOwed;
    // A half rounds the totals to the nearest object.
    private double longLeftOver = 0.5;
    private double middleLeftOver = 0.5;

    Shard build(long longLive, long middleLive) {
      boolean hasSlot = load.shape.equals("flat") || load.shape.equals("random");
      double each = keptSizes.mean() + Cell.SIZE + (hasSlot ? Integer.BYTES : 0);
      longLeftOver += longLive / each;
      middleLeftOver += middleLive / each;
      int longCells = Parameters.asInt((long) longLeftOver, "live-size");
      int middleCells = Parameters.asInt((long) middleLeftOver, "live-size");
      longLeftOver -= longCells;
      middleLeftOver -= middleCells;

      int atFirst = Graph.shareOfCells(longCells, load.liveProfile.levelAt(0));
      Graph graph = longCells == 0
          ? null
          : Graph.build(load.shape, atFirst, this::makePayloadAmongGarbage, random);
      if (graph instanceof Graph.Flat flat) {
        if (atFirst < longCells) flat.makeRoomFor(longCells);
        flat.hotShare = load.hotShare;
      }
      ArrayDeque<Cell.Timed> middleLived = new ArrayDeque<>();
      for (int made = 0; made < middleCells; ++made) {
        long expiry =
            Schedule.scaled(load.middleLifetime, (made + random.fraction()) / middleCells);
        middleLived.add(new Cell.Timed(makePayloadAmongGarbage(), expiry));
      }
      return new Shard(graph, middleLived, new Chain());
    }

    private int[] makePayloadAmongGarbage() {
      long size = keptSizes.draw(random);
      garbageOwed += size * load.setUpGarbage;
      while (garbageOwed > 0) garbageOwed -= litter.drop(garbageSizes.draw(random));
      return Cell.makePayload(size, random);
    }
  }
}
