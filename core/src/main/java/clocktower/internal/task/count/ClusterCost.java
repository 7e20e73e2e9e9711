package clocktower.internal.task.count;

import clocktower.internal.engine.Job;
import clocktower.internal.task.estimate.TreeSize;

/** Expected times on a cluster, in nanoseconds, if each core is a machine by itself. They only tell methods apart. */
final class ClusterCost {
    /** Writing, sending and merging a state take so many times as long as making it on one machine. */
    private static final double SHUFFLING = 5;

    private static final double NANOS_PER_STAGE = 3e8;

    /** Layers of less work than this stay with the driver. */
    private static final double SMALL_NANOS = 3e7;

    /** Where a cache does most of the work, separate caches multiply that by about this power of their number. */
    private static final double LOST_SHARING = 0.75;

    private ClusterCost() {}

    static double of(Job job, int cores) {
        double cost = job.cost();
        double spread = 0;
        double longest = 0;
        double inTurn = 0;
        for (int part = 0; part < job.parts(); part++) {
            double own = cost * job.weight(part);
            if (job.depth(part) > 0) {
                inTurn += shuffled(own, job.depth(part), cores);
            } else {
                spread += own / cores;
                longest = Math.max(longest, own);
            }
        }
        return Double.isFinite(cost) ? inTurn + Math.max(spread, longest) : Double.POSITIVE_INFINITY;
    }

    static double depthFirst(TreeSize tree, int cores, long memory) {
        double calls = Math.min(tree.prefixes(), tree.callsWithin(memory) * Math.pow(cores, LOST_SHARING));
        return TreeSize.NANOS_PER_CALL * calls / cores;
    }

    static double layers(TreeSize tree, int cores) {
        return shuffled(tree.nanos(), tree.callsFrom().length, cores);
    }

    private static double shuffled(double nanos, int depth, int cores) {
        return nanos < SMALL_NANOS * depth ? nanos : SHUFFLING * nanos / cores + NANOS_PER_STAGE * depth;
    }
}
