package clocktower.internal.task.sample;

import clocktower.internal.automaton.Cursor;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.model.Kinds;
import clocktower.internal.semantics.Orders;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Grows any model's orders place by place. Each unused item that the propagators admit is chosen in proportion to its
 * kind's <i>tilt</i>. Any tilts are right; those that valid orders show keep the weights even. Where an order holds only
 * some of the items, a row's copies count as one, so that orders which print alike count once.
 */
final class CursorGrowth implements Growth {
    /** Up to so many candidates are all tried before one is chosen. */
    private static final int MOST_TRIED = 24;

    private static final int FITTING_ROUNDS = 12;

    private final Cursor cursor;
    private final Kinds kinds;
    private final int[][] bags;
    private final StepCounter counter;
    private final long pushSteps;
    private final boolean placesAll;
    private final double[] tilts;
    private final int[] candidates;
    private int count;

    CursorGrowth(SearchSpace space, StepCounter counter) {
        cursor = space.cursor(BurnsideTerm.ALL);
        kinds = space.kinds();
        bags = Proposal.bags(kinds);
        placesAll = space.problem().placesAll();
        this.counter = counter;
        pushSteps = 2 + 2L * cursor.propagators().size();
        tilts = new double[kinds.count()];
        Arrays.fill(tilts, 1);
        candidates = new int[kinds.count()];
    }

    /** Fits the tilts to some valid orders by maximum likelihood, with a prior that draws them towards 1. */
    void fit(List<int[]> examples) {
        List<int[]> offers = new ArrayList<>();
        double[] chosen = new double[tilts.length];
        for (int[] order : examples) {
            for (int row : order) {
                look();
                int[] offer = new int[2 * count];
                Arrays.setAll(offer, i -> i % 2 == 0 ? candidates[i / 2] : copies(candidates[i / 2]));
                offers.add(offer);
                chosen[kinds.of(row)]++;
                cursor.push(kinds.of(row));
            }
            cursor.moveTo(new int[0]);
        }
        double prior = 2.0 * examples.size();
        for (int round = 0; round < FITTING_ROUNDS; round++) {
            double[] exposure = new double[tilts.length];
            for (int[] offer : offers) {
                double total = 0;
                for (int i = 0; i < offer.length; i += 2) {
                    total += tilts[offer[i]] * offer[i + 1];
                }
                for (int i = 0; i < offer.length; i += 2) {
                    exposure[offer[i]] += offer[i + 1] / total;
                }
            }
            Arrays.setAll(tilts, kind -> (chosen[kind] + prior) / (exposure[kind] + prior));
        }
    }

    /** The weights of the steps that lead to a valid order. */
    double[] weights(int[] order) {
        double[] weights = new double[order.length];
        for (int place = 0; place < order.length; place++) {
            weights[place] = weight(look(), kinds.of(order[place]));
            cursor.push(kinds.of(order[place]));
        }
        cursor.moveTo(new int[0]);
        return weights;
    }

    /** Lists the candidates for the next place, and gives the sum of their items' tilts. */
    private double look() {
        count = 0;
        for (int word = 0; word < kinds.words(); word++) {
            for (long open = cursor.allowed(word); open != 0; open &= open - 1) {
                candidates[count++] = 64 * word + Long.numberOfTrailingZeros(open);
            }
        }
        boolean tries = count <= MOST_TRIED;
        counter.add(pushSteps * (kinds.words() + 1L + (tries ? count : 0)) + count / 2);
        int admitted = 0;
        double total = 0;
        for (int i = 0; i < count; i++) {
            int kind = candidates[i];
            if (tries && !cursor.push(kind)) {
                continue;
            } else if (tries) {
                cursor.pop();
            }
            candidates[admitted++] = kind;
            total += tilts[kind] * copies(kind);
        }
        count = admitted;
        return total;
    }

    @Override
    public int steps() {
        return cursor.path.size;
    }

    @Override
    public double step(int depth, SplitMix64 random) {
        double total = look();
        double rest = random.nextDouble() * total;
        int kind = -1;
        for (int i = 0; i < count && rest >= 0; i++) {
            kind = candidates[i];
            rest -= tilts[kind] * copies(kind);
        }
        return kind >= 0 && cursor.push(kind) ? weight(total, kind) : 0;
    }

    private int copies(int kind) {
        return placesAll ? cursor.path.left[kind] : 1;
    }

    /** Where all items are placed, the product of their tilts is the same for all orders, and can be left out. */
    private double weight(double total, int kind) {
        return placesAll ? total : total / tilts[kind];
    }

    @Override
    public void undo(int depth) {
        cursor.pop();
    }

    @Override
    public int[] order(SplitMix64 random) {
        counter.add(steps());
        return Orders.dealt(cursor.path.kindAt, bags, random);
    }
}
