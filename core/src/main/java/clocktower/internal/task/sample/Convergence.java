package clocktower.internal.task.sample;

import clocktower.internal.util.StepCounter;
import java.util.Arrays;
import java.util.List;

/**
 * Whether Markov chains have forgotten their starts: two snapshots of one chain must look no more alike than two of
 * different chains. It is Gelman and Rubin's comparison of the variance between chains with that within them, made for
 * many <i>measures</i> of an order. A <i>view</i> is a set of measures of one sort, such as how often each value follows
 * each other one.
 */
final class Convergence {
    static final int CHAINS = 24;
    static final int SNAPSHOTS = 8;

    /** The share of one measure's variance that may lie between the chains. Chance gives an eighth. */
    private static final double MOST_SHARE = 0.5;

    private static final double FROZEN_SHARE = 0.95;

    /** For a whole view, in standard errors. */
    private static final double LIMIT = 4;

    /** Each takes the next snapshot from so many chains further on, which shows what chance alone does. */
    private static final int[] REGROUPINGS = {1, 5, 7};

    /** Further measures of a view are added to these. */
    private static final int MOST_MEASURES = 1 << 17;

    /** The greatest distance at which repeats of a label are counted by themselves. */
    private static final int NEAR = 4;

    /** By chain, snapshot and place: a measure, and what the place adds to it. */
    private final int[][][] measureAt;

    private final int[][][] amountAt;
    private final int n;
    private double greatestShare;
    private boolean viewsAgree = true;

    /** The sums of the measures over the snapshots at hand. All 0 between uses. */
    private long[] sums = new long[0];

    @FunctionalInterface
    private interface View {
        /** @param back by place: the distance to the last with the same label, or 0 */
        long read(int[] labelAt, int[] back, int place);
    }

    private Convergence(int n) {
        this.n = n;
        measureAt = new int[CHAINS][SNAPSHOTS][n];
        amountAt = new int[CHAINS][SNAPSHOTS][n];
    }

    /** The orders are given by chain and snapshot. */
    static Convergence of(int[][][] orders, List<int[]> labellings, StepCounter counter) {
        int n = orders[0][0].length;
        Convergence test = new Convergence(n);
        View one = (at, back, place) -> 1;
        View label = (at, back, place) -> at[place];
        for (int[] labels : labellings) {
            long count = Labellings.count(labels);
            List<List<View>> views = List.of(
                    List.of((at, back, place) -> count * place + at[place], one),
                    List.of(label, one),
                    List.of(label, (at, back, place) -> 2L * place + 1 - n),
                    List.of((at, back, place) -> count * at[(place + 1) % n] + at[place], one),
                    List.of((at, back, place) -> count * at[(place + 2) % n] + at[place], one),
                    List.of((at, back, place) -> 4L * Math.min(back[place], NEAR + 1) + 4 * place / n, one),
                    List.of((at, back, place) -> 4L * place / n, (at, back, place) -> back[place]));
            for (List<View> view : views) {
                counter.add(3L * CHAINS * SNAPSHOTS * n);
                test.compare(test.read(orders, labels, view.get(0), view.get(1)));
            }
        }
        return test;
    }

    boolean holds() {
        return viewsAgree && greatestShare < MOST_SHARE;
    }

    /** Whether some measure differs between the chains, and hardly changes along any. */
    boolean isFrozen() {
        return greatestShare > FROZEN_SHARE;
    }

    /** Gives the number of measures. */
    private int read(int[][][] orders, int[] labels, View measure, View amount) {
        int[] labelAt = new int[n];
        int[] back = new int[n];
        int[] lastAt = new int[Labellings.count(labels)];
        int measures = 0;
        for (int chain = 0; chain < CHAINS; chain++) {
            for (int snapshot = 0; snapshot < SNAPSHOTS; snapshot++) {
                Arrays.fill(lastAt, -1);
                for (int place = 0; place < n; place++) {
                    int label = labels[orders[chain][snapshot][place]];
                    labelAt[place] = label;
                    back[place] = lastAt[label] < 0 ? 0 : place - lastAt[label];
                    lastAt[label] = place;
                }
                for (int place = 0; place < n; place++) {
                    int index = (int) (measure.read(labelAt, back, place) % MOST_MEASURES);
                    measureAt[chain][snapshot][place] = index;
                    amountAt[chain][snapshot][place] = (int) amount.read(labelAt, back, place);
                    measures = Math.max(measures, index + 1);
                }
            }
        }
        return measures;
    }

    private void compare(int measures) {
        sums = sums.length < measures ? new long[measures] : sums;
        double[] means = new double[measures];
        double[] squares = new double[measures];
        double[] chainSquares = new double[measures];
        for (int chain = 0; chain < CHAINS; chain++) {
            for (int snapshot = 0; snapshot < SNAPSHOTS; snapshot++) {
                add(chain, snapshot);
                drain(chain, snapshot, (measure, sum) -> {
                    means[measure] += sum;
                    squares[measure] += sum * sum;
                });
            }
            pool(chain, 0, (measure, sum) -> chainSquares[measure] += sum * sum);
        }
        int all = CHAINS * SNAPSHOTS;
        for (int measure = 0; measure < measures; measure++) {
            double constant = means[measure] * means[measure];
            double variance = all * squares[measure] - constant;
            if (variance > 1e-9 * constant) {
                greatestShare = Math.max(greatestShare, (CHAINS * chainSquares[measure] - constant) / variance);
            }
            means[measure] /= all;
        }
        double real = 0;
        double chance = 0;
        double chanceSquares = 0;
        int regrouped = CHAINS * REGROUPINGS.length;
        double origin = distance(0, REGROUPINGS[0], means);
        for (int chain = 0; chain < CHAINS; chain++) {
            real += (distance(chain, 0, means) - origin) / CHAINS;
            for (int shift : REGROUPINGS) {
                double distance = distance(chain, shift, means) - origin;
                chance += distance / regrouped;
                chanceSquares += distance * distance / regrouped;
            }
        }
        double error = Math.sqrt(Math.max(0, chanceSquares - chance * chance) * (1.0 / CHAINS + 1.0 / regrouped));
        viewsAgree &= real - chance <= LIMIT * error + 1e-12 * Math.abs(origin);
    }

    /** The squared distance of some snapshots' sums from their expected values, less a constant. */
    private double distance(int chain, int shift, double[] means) {
        double[] distance = {0};
        pool(chain, shift, (measure, sum) -> distance[0] += sum * (sum - 2 * SNAPSHOTS * means[measure]));
        return distance[0];
    }

    @FunctionalInterface
    private interface Sums {
        void take(int measure, double sum);
    }

    /** Tells the sums that are not 0, over one snapshot of each age, each from {@code shift} chains further on. */
    private void pool(int chain, int shift, Sums sink) {
        for (int snapshot = 0; snapshot < SNAPSHOTS; snapshot++) {
            add((chain + snapshot * shift) % CHAINS, snapshot);
        }
        for (int snapshot = 0; snapshot < SNAPSHOTS; snapshot++) {
            drain((chain + snapshot * shift) % CHAINS, snapshot, sink);
        }
    }

    private void add(int chain, int snapshot) {
        int[] measures = measureAt[chain][snapshot];
        int[] amounts = amountAt[chain][snapshot];
        for (int place = 0; place < n; place++) {
            sums[measures[place]] += amounts[place];
        }
    }

    private void drain(int chain, int snapshot, Sums sink) {
        for (int measure : measureAt[chain][snapshot]) {
            if (sums[measure] != 0) {
                sink.take(measure, (double) sums[measure]);
                sums[measure] = 0;
            }
        }
    }
}
