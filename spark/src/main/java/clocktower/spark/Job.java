package clocktower.spark;

import clocktower.common.Budget;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** All that an executor needs to compile one problem, the items included. Its tasks share the result. */
final class Job<T> implements Serializable {
    private static final long serialVersionUID = 1;

    /** The next job's takes its place. */
    private static @Nullable Compiled current;

    private record Compiled(UUID job, Object result) {}

    /** Runs on an executor, with all of its memory and threads. */
    interface Recipe<T> extends Serializable {
        T compile(Budget budget);
    }

    private final UUID id = UUID.randomUUID();
    private final @Nullable Long memory;

    /** Spark deserialises a job for each task. As bytes, the recipe costs only a copy until it is needed. */
    private final byte[] recipe;

    Job(Recipe<T> recipe, @Nullable Long memory) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(recipe);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.recipe = bytes.toByteArray();
        this.memory = memory;
    }

    /** Runs on an executor. */
    @SuppressWarnings("unchecked") // The id names this job's own recipe.
    T compiled() throws IOException, ClassNotFoundException {
        return (T) compiled(this);
    }

    private static synchronized Object compiled(Job<?> job) throws IOException, ClassNotFoundException {
        if (current == null || !current.job().equals(job.id)) {
            current = null; // two caches need not fit at once
            try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(job.recipe))) {
                current = new Compiled(job.id, ((Recipe<?>) in.readObject()).compile(job.executorBudget()));
            }
        }
        return current.result();
    }

    private Budget executorBudget() {
        Budget budget = Budget.standard().withCancellation(Job::isTaskKilled);
        int cores = SparkEnv.get().conf().getInt("spark.executor.cores", budget.threads());
        return (memory == null ? budget : budget.withMemory(memory)).withThreads(Math.min(cores, Budget.MAX_THREADS));
    }

    /** One task's share of its executor, less as much again for Spark's shuffle. */
    Budget taskBudget() {
        Budget all = executorBudget();
        return all.withThreads(1).withMemory(all.memory() / all.threads() / 2);
    }

    /** Work begins on its task's thread, so this stops that task alone. */
    private static boolean isTaskKilled() {
        TaskContext task = TaskContext.get();
        return task != null && task.isInterrupted();
    }
}
