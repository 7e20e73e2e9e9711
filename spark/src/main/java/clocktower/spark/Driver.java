package clocktower.spark;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.spark.FutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Runs Spark's jobs under a budget. Spark starts when it is first needed, so bad input is refused at once. */
final class Driver implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private final SparkConf settings;
    private @Nullable JavaSparkContext spark;
    private boolean hasExecutor;

    Driver(SparkConf settings) {
        this.settings = settings;
    }

    JavaSparkContext spark() {
        if (spark == null) {
            spark = new JavaSparkContext(
                    settings.setIfMissing("spark.app.name", "clocktower").setIfMissing("spark.log.level", "WARN"));
        }
        return spark;
    }

    /** The cores that the cluster has now, or those that its settings promise. It waits for the first of them. */
    int cores(Budget budget) {
        if (!hasExecutor && !spark().isLocal()) {
            run(spark().parallelize(List.of(0), 1), (partition, unused) -> {}, budget);
        }
        hasExecutor = true;
        int promised = settings.getInt(
                "spark.cores.max",
                settings.getInt("spark.executor.instances", 0) * settings.getInt("spark.executor.cores", 1));
        return Math.max(promised, spark().defaultParallelism());
    }

    /** About what an executor has for tables: half of its heap, or what was asked for if that fits. */
    long executorMemory(@Nullable Long asked) {
        long heap = settings.get("spark.master", "local").matches("local(\\[.*)?")
                ? Runtime.getRuntime().maxMemory()
                : (settings.getSizeAsMb("spark.executor.memory", "1g") << 20) / 8 * 7; // Java keeps some back
        return asked == null ? heap / 2 : Math.min(asked, heap / 4 * 3);
    }

    int executorCores() {
        return settings.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
    }

    /** The fraction of the running stage's tasks that have ended. */
    double stageDone() {
        for (int stage : spark().statusTracker().getActiveStageIds()) {
            SparkStageInfo info = spark().statusTracker().getStageInfo(stage);
            if (info != null) {
                return (double) info.numCompletedTasks() / Math.max(1, info.numTasks());
            }
        }
        return 0;
    }

    <T> void run(JavaRDD<T> rdd, BiConsumer<Integer, List<T>> taker, Budget budget) {
        run(rdd, IntStream.range(0, rdd.getNumPartitions()).boxed().toList(), taker, () -> {}, budget);
    }

    /**
     * Hands over some partitions on this thread, each with its index among them. Spark gives each once, however often its
     * task was tried, which an accumulator would not promise; and as it arrives, which collect would not. Throws a
     * StoppedException if the budget is spent, or Spark gives up.
     *
     * @param pause is run now and then
     */
    <T> void run(
            JavaRDD<T> rdd,
            List<Integer> partitions,
            BiConsumer<Integer, List<T>> taker,
            Runnable pause,
            Budget budget) {
        BlockingQueue<Map.Entry<Integer, List<T>>> results = new LinkedBlockingQueue<>();
        FutureAction<?> job = spark().sc()
                .submitJob(
                        rdd.glom().rdd(),
                        (Function1<Iterator<List<T>>, List<T>> & Serializable) whole -> new ArrayList<>(whole.next()),
                        CollectionConverters.asScala(new ArrayList<Object>(partitions))
                                .toSeq(),
                        (index, partition) -> {
                            results.add(Map.entry((Integer) index, partition));
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT);
        int left = partitions.size();
        try {
            while (left > 0) {
                boolean over = job.isCompleted();
                Map.Entry<Integer, List<T>> next = results.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (next != null) {
                    taker.accept(next.getKey(), next.getValue());
                    left--;
                } else if (over) {
                    String why = String.valueOf(job.value().get().failed().get().getMessage());
                    throw new StoppedException(
                            "Spark gave up: " + why.lines().findFirst().orElse(""));
                } else {
                    pause.run();
                }
                if (left > 0) {
                    budget.check();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoppedException("cancelled");
        } finally {
            if (left > 0) {
                job.cancel();
            }
        }
    }

    @Override
    public void close() {
        if (spark != null) {
            spark.close();
        }
    }
}
