package clocktower.internal.engine;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.util.Lazy;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of several jobs, one job after another. Each job's shares are multiplied by a scale of its own. */
final class Concatenation implements Job {
    private final List<Job> jobs;
    private final List<BigInteger> scales;
    private final Reduction reduction;

    /** By job: its first part. Then the number of all parts. */
    private final int[] starts;

    private final Lazy<double[]> costs;
    private final Lazy<Double> cost;

    Concatenation(List<Job> jobs, List<BigInteger> scales, Reduction reduction) {
        this.jobs = jobs;
        this.scales = scales;
        this.reduction = reduction;
        starts = new int[jobs.size() + 1];
        for (int i = 0; i < jobs.size(); i++) {
            starts[i + 1] = starts[i] + jobs.get(i).parts();
        }
        costs = new Lazy<>(() -> jobs.stream().mapToDouble(Job::cost).toArray());
        cost = new Lazy<>(() -> Arrays.stream(costs.get()).sum());
    }

    private int owner(int part) {
        int found = Arrays.binarySearch(starts, part);
        return found >= 0 ? found : -found - 2;
    }

    @Override
    public double cost() {
        return cost.get();
    }

    @Override
    public int parts() {
        return starts[jobs.size()];
    }

    @Override
    public double weight(int part) {
        if (jobs.size() == 1) {
            return jobs.get(0).weight(part);
        }
        int i = owner(part);
        return cost() > 0 && Double.isFinite(cost())
                ? jobs.get(i).weight(part - starts[i]) * costs.get()[i] / cost()
                : 1.0 / parts();
    }

    @Override
    public boolean isThreaded(int part) {
        int i = owner(part);
        return jobs.get(i).isThreaded(part - starts[i]);
    }

    @Override
    public BigInteger share(int part, Budget budget) {
        return share(part, Snapshots.NONE, budget);
    }

    @Override
    public BigInteger share(int part, Snapshots snapshots, Budget budget) {
        int i = owner(part);
        return jobs.get(i).share(part - starts[i], snapshots, budget).multiply(scales.get(i));
    }

    @Override
    public int depth(int part) {
        int i = owner(part);
        return jobs.get(i).depth(part - starts[i]);
    }

    @Override
    public LayerSpec layers(int part, long @Nullable [] layout, Budget budget) {
        int i = owner(part);
        return jobs.get(i).layers(part - starts[i], layout, budget).times(scales.get(i));
    }

    @Override
    public Reduction reduction() {
        return reduction;
    }
}
