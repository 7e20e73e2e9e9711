package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * A random walk through a {@link Relaxation}. Each sequence of kinds that it accepts has a chance in proportion to the
 * product of its kinds' weights, so all that use the same items are equally likely. The weights are fitted so that on
 * average it uses each kind as often as there are items of it.
 */
final class TiltedWalk {
    private static final int ROUNDS = 25;

    final LayeredAutomaton automaton;

    /** As {@link LayeredAutomaton#next}: the chance of each step. */
    final double[][] chances;

    // Walker's alias tables, likewise.
    private final double[][] keeps;
    private final int[][] aliases;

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
        keeps = Arrays.stream(chances).map(double[]::clone).toArray(double[][]::new);
        aliases = Arrays.stream(chances).map(layer -> new int[layer.length]).toArray(int[][]::new);
        for (int place = 0; place < n; place++) {
            for (int from = 0; from < keeps[place].length; from += kinds) {
                pairUp(keeps[place], aliases[place], from);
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
    private void pairUp(double[] keep, int[] alias, int from) {
        Deque<Integer> small = new ArrayDeque<>();
        Deque<Integer> large = new ArrayDeque<>();
        for (int kind = 0; kind < kinds; kind++) {
            keep[from + kind] *= kinds;
            alias[from + kind] = kind;
            (keep[from + kind] < 1 ? small : large).push(kind);
        }
        while (!small.isEmpty() && !large.isEmpty()) {
            int poor = small.pop();
            int rich = large.pop();
            alias[from + poor] = rich;
            keep[from + rich] -= 1 - keep[from + poor];
            (keep[from + rich] < 1 ? small : large).push(rich);
        }
    }

    /** Whether the automaton accepts no sequence. */
    boolean isStuck() {
        return Arrays.stream(chances[0]).allMatch(chance -> chance == 0);
    }

    /** The kind of the next step. */
    int step(int place, int state, SplitMix64 random) {
        double point = random.nextDouble() * kinds;
        int kind = (int) point;
        int at = state * kinds + kind;
        return point - kind < keeps[place][at] ? kind : aliases[place][at];
    }
}
