package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import java.util.Arrays;

/**
 * A random walk through a {@link Relaxation}. Each sequence of kinds that it accepts has a chance in proportion to the
 * product of its kinds' weights, so all that use the same items are equally likely. The weights are fitted so that on
 * average it uses each kind as often as there are items of it.
 */
final class TiltedWalk {
    private static final int ROUNDS = 25;

    /** There must be fewer than 2^6 kinds. */
    private static final int KIND_BITS = 6;

    final LayeredAutomaton automaton;

    /** As {@link LayeredAutomaton#next}: the chance of each step. */
    final double[][] chances;

    /** Walker's alias tables, likewise: the chance of keeping a slot's own kind, in units of 2^-53. */
    private final long[][] keeps;

    /** For each slot's own kind and then its alias: the next state's first slot, and below that the kind. */
    private final int[][] outcomes;

    private final int n;
    private final int kinds;

    TiltedWalk(LayeredAutomaton automaton, int[] sizes, Budget budget) {
        this.automaton = automaton;
        n = automaton.next.length;
        kinds = sizes.length;
        chances = Arrays.stream(automaton.next)
                .map(layer -> new double[layer.length])
                .toArray(double[][]::new);
        double[] weights = Arrays.stream(sizes).asDoubleStream().toArray();
        for (int round = 0; round < ROUNDS; round++) {
            budget.check();
            weigh(weights);
            double[] uses = uses();
            for (int kind = 0; kind < kinds; kind++) {
                weights[kind] *= PortableMath.pow(Math.min(4, sizes[kind] / uses[kind]), 0.7);
            }
        }
        keeps = Arrays.stream(chances).map(layer -> new long[layer.length]).toArray(long[][]::new);
        outcomes =
                Arrays.stream(chances).map(layer -> new int[2 * layer.length]).toArray(int[][]::new);
        for (int place = 0; place < n; place++) {
            for (int from = 0; from < keeps[place].length; from += kinds) {
                pairUp(place, from);
            }
        }
    }

    /** Gives each step the share that the ways on from it have, working back from the last place. */
    private void weigh(double[] weights) {
        double[] later = new double[automaton.states[n]];
        Arrays.fill(later, 1);
        for (int place = n - 1; place >= 0; place--) {
            double[] chance = chances[place];
            double[] sums = new double[automaton.states[place]];
            for (int state = 0, at = 0; state < sums.length; state++) {
                for (int kind = 0; kind < kinds; kind++, at++) {
                    int next = automaton.next[place][at];
                    chance[at] = next < 0 ? 0 : weights[kind] * later[next];
                    sums[state] += chance[at];
                }
                for (int step = at - kinds; step < at && sums[state] > 0; step++) {
                    chance[step] /= sums[state];
                }
            }
            double greatest = Arrays.stream(sums).max().orElse(0);
            later = Arrays.stream(sums).map(sum -> sum > 0 ? sum / greatest : 0).toArray();
        }
    }

    /** By kind: how often a walk uses it on average. */
    private double[] uses() {
        double[] uses = new double[kinds];
        double[] here = {1};
        for (int place = 0; place < n; place++) {
            double[] there = new double[automaton.states[place + 1]];
            for (int state = 0, at = 0; state < here.length; state++) {
                for (int kind = 0; kind < kinds; kind++, at++) {
                    double flow = here[state] * chances[place][at];
                    if (flow > 0) {
                        uses[kind] += flow;
                        there[automaton.next[place][at]] += flow;
                    }
                }
            }
            here = there;
        }
        return uses;
    }

    /** Vose's method, on the steps of one state. */
    private void pairUp(int place, int from) {
        double[] keep = new double[kinds];
        int[] alias = new int[kinds];
        // The kinds with less than a slot's worth are stacked at the front, and the others at the back.
        int[] stacks = new int[kinds];
        int small = 0;
        int large = kinds;
        for (int kind = 0; kind < kinds; kind++) {
            keep[kind] = chances[place][from + kind] * kinds;
            alias[kind] = kind;
            stacks[keep[kind] < 1 ? small++ : --large] = kind;
        }
        while (small > 0 && large < kinds) {
            int poor = stacks[--small];
            int rich = stacks[large++];
            alias[poor] = rich;
            keep[rich] -= 1 - keep[poor];
            stacks[keep[rich] < 1 ? small++ : --large] = rich;
        }
        for (int kind = 0; kind < kinds; kind++) {
            keeps[place][from + kind] = (long) (keep[kind] * 0x1p53);
            outcomes[place][2 * (from + kind)] = outcome(place, from, kind);
            outcomes[place][2 * (from + kind) + 1] = outcome(place, from, alias[kind]);
        }
    }

    /** A step that the automaton refuses has no chance, so it need only name some slot. */
    private int outcome(int place, int from, int kind) {
        return ((Math.max(0, automaton.next[place][from + kind]) * kinds) << KIND_BITS) | kind;
    }

    /** Whether the automaton accepts no sequence. */
    boolean isStuck() {
        return Arrays.stream(chances[0]).allMatch(chance -> chance == 0);
    }

    /**
     * Takes several walks through the first places, side by side. One walk's steps wait for each other, while those of
     * different walks overlap in the processor and share a place's tables in its cache.
     *
     * @param states gets the state in which each ends
     * @param sums gets for each the sum of its kinds' {@code units}
     * @param kindAt gets the kinds, by place and then walk
     */
    void walk(int places, long[] units, int[] states, long[] sums, byte[] kindAt, SplitMix64 random) {
        int walks = states.length;
        Arrays.fill(states, 0);
        Arrays.fill(sums, 0);
        for (int place = 0; place < places; place++) {
            step(place, units, states, sums, kindAt, random.nextLong());
        }
        for (int walk = 0; walk < walks; walk++) {
            states[walk] /= kinds;
        }
    }

    /** The states are held as their first slots. */
    private void step(int place, long[] units, int[] states, long[] sums, byte[] kindAt, long seed) {
        long[] keep = keeps[place];
        int[] outcome = outcomes[place];
        int first = place * states.length;
        for (int walk = 0; walk < states.length; walk++) {
            long point = (SplitMix64.nth(seed, walk) >>> 11) * kinds;
            int slot = states[walk] + (int) (point >>> 53);
            int taken = outcome[2 * slot + (int) ((keep[slot] - 1 - (point & ((1L << 53) - 1))) >>> 63)];
            int kind = taken & ((1 << KIND_BITS) - 1);
            states[walk] = taken >>> KIND_BITS;
            sums[walk] += units[kind];
            kindAt[first + walk] = (byte) kind;
        }
    }
}
