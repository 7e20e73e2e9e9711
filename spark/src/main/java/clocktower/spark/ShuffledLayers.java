package clocktower.spark;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.solve.Distribution;
import clocktower.solve.StateGraph;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Takes a graph's layers through Spark's shuffle, which brings equal states together and keeps them on disk. Each large
 * layer is one stage, so a lost worker costs only its share of them. Small layers stay with the driver.
 */
final class ShuffledLayers {
    /** A stage costs Spark more than the driver takes for a layer of this size. */
    private static final long SMALL_BYTES = 2 << 20;

    /** A task merges best what fits its memory many times over, and a snapshot brings one shard to the driver. */
    private static final int SHARDS_PER_MEMORY = 32;

    private static final long LEAST_SHARD_BYTES = 1 << 20;
    private static final long MOST_SHARD_BYTES = 32 << 20;
    private static final int MOST_SHARDS = 1 << 14;

    /** For states that do not merge, and are finished apart. */
    private static final int TASKS_PER_CORE = 32;

    /** What a shard holds: the bytes of its waiting states, and its finished paths. */
    private record Census(long bytes, List<long[]> finished) implements Serializable {
        static Census of(Iterator<long[]> blocks) {
            List<long[]> finished = new ArrayList<>();
            long bytes = 0;
            while (blocks.hasNext()) {
                long[] block = blocks.next();
                if (StateGraph.level(block) == StateGraph.FINISHED) {
                    finished.add(block);
                } else {
                    bytes += 8L * block.length;
                }
            }
            return new Census(bytes, finished);
        }
    }

    private final Driver driver;
    private final StateGraph graph;
    private final Job<StateGraph> job;
    private final Snapshots snapshots;
    private final Budget budget;
    private final long taskMemory;
    private final Iterator<long[]> start;
    private final TreeMap<Integer, WaitingLayer> waiting = new TreeMap<>();
    private final List<long[]> finished = new ArrayList<>();
    private boolean whole;
    private double reported;

    /** By what factor the last shuffle made a layer larger. */
    private double growth = 4;

    /** @param recipe makes the graph on an executor */
    ShuffledLayers(
            Driver driver,
            StateGraph fresh,
            Job.Recipe<StateGraph> recipe,
            @Nullable Long memory,
            Snapshots snapshots,
            Budget budget) {
        this.driver = driver;
        this.snapshots = snapshots;
        this.budget = budget;
        Iterator<long[]> saved = snapshots.saved();
        graph = saved.hasNext() ? fresh.with(saved.next()) : fresh;
        long[] layout = graph.layout();
        job = new Job<>(limits -> recipe.compile(limits).with(layout), memory);
        start = saved.hasNext() ? saved : graph.first();
        taskMemory = driver.executorMemory(memory) / driver.executorCores();
    }

    /** Throws a StoppedException if the budget is spent, or Spark gives up. */
    void run() {
        start.forEachRemaining(this::add);
        while (!waiting.isEmpty()) {
            int level = waiting.firstKey();
            WaitingLayer layer = waiting.firstEntry().getValue();
            if (layer.bytes() < Math.min(SMALL_BYTES, budget.memory() / 16)) {
                advanceHere(layer);
            } else if (graph.merges()) {
                shuffle(level, layer);
            } else {
                finishApart(level, layer);
            }
            waiting.remove(level);
            report(0);
            offer();
        }
        whole = true;
    }

    BigInteger share() {
        return graph.share(finished);
    }

    Distribution distribution() {
        return graph.distribution(finished, whole);
    }

    private void add(long[] block) {
        budget.check();
        if (StateGraph.level(block) == StateGraph.FINISHED) {
            finished.add(block);
        } else {
            at(StateGraph.level(block)).add(block);
        }
    }

    private WaitingLayer at(int level) {
        return waiting.computeIfAbsent(level, unused -> new WaitingLayer(driver));
    }

    private void advanceHere(WaitingLayer layer) {
        List<long[]> blocks = new ArrayList<>();
        layer.forEach(blocks::add, budget);
        int shards = graph.merges() ? 1 : TASKS_PER_CORE * driver.cores(budget);
        graph.advance(blocks.iterator(), shards, budget).forEachRemaining(next -> add(next.getValue()));
    }

    private void shuffle(int level, WaitingLayer layer) {
        long shardBytes = Math.max(LEAST_SHARD_BYTES, Math.min(MOST_SHARD_BYTES, taskMemory / SHARDS_PER_MEMORY));
        int cores = driver.cores(budget);
        int shards =
                (int) Math.min(MOST_SHARDS, Math.max(cores, growth * (double) layer.bytes() / (double) shardBytes));
        JavaRDD<long[]> next = advance(layer.rdd(shards), job, shards);
        // The census writes the shuffle's files, and the next stage finds them there.
        long[] bytes = {0};
        driver.run(
                next.mapPartitions(blocks -> List.of(Census.of(blocks)).iterator()),
                IntStream.range(0, shards).boxed().toList(),
                (shard, census) -> {
                    bytes[0] += census.get(0).bytes();
                    finished.addAll(census.get(0).finished());
                },
                () -> report(driver.stageDone()
                        * (graph.workFrom(level) - (graph.isLast(level) ? 0 : graph.workFrom(level + 1)))),
                budget);
        growth = (double) bytes[0] / (double) layer.bytes();
        if (bytes[0] > 0) {
            at(level + 1).add(next.filter(block -> StateGraph.level(block) != StateGraph.FINISHED), bytes[0]);
        }
    }

    private static JavaRDD<long[]> advance(JavaRDD<long[]> layer, Job<StateGraph> job, int shards) {
        return layer.mapPartitionsToPair(blocks -> CollectionConverters.asJava(
                        CollectionConverters.asScala(job.compiled().advance(blocks, shards, job.taskBudget()))
                                .map(piece -> new Tuple2<>(piece.getKey(), piece.getValue()))))
                .partitionBy(new HashPartitioner(shards))
                .values();
    }

    /** Each chunk is a task, as a part of a search is. */
    private void finishApart(int level, WaitingLayer layer) {
        List<WaitingLayer.Chunk> all = List.copyOf(layer.chunks());
        Job<StateGraph> shipped = job;
        driver.run(
                driver.spark()
                        .parallelize(all, all.size())
                        .map(chunk -> shipped.compiled().finish(chunk.blocks(), shipped.taskBudget())),
                (task, paths) -> {
                    finished.addAll(paths);
                    layer.chunks().remove(all.get(task));
                    report(graph.workFrom(level) * (all.size() - layer.chunks().size()) / all.size());
                    offer();
                },
                budget);
    }

    /** @param begun the work that has been done in the waiting layers */
    private void report(double begun) {
        double left = waiting.keySet().stream().mapToDouble(graph::workFrom).sum();
        reported = Math.max(reported, 1 - left + begun);
        budget.report(reported);
    }

    private void offer() {
        if (waiting.isEmpty()) {
            return;
        }
        snapshots.offer(waiting.values().stream().mapToLong(WaitingLayer::bytes).sum(), out -> {
            out.accept(graph.layout());
            finished.forEach(out);
            waiting.values().forEach(layer -> layer.forEach(out, budget));
        });
    }
}
