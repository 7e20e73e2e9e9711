package clocktower.internal.engine.local;

import clocktower.common.Budget;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Kinds;
import clocktower.internal.scoring.LocalMove;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.semantics.Selections;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A whole order with its cost, which is 0 just if the order is valid. A move is judged by the members that it touches. */
public final class ScoredOrder {
    public final int n;
    public final StepCounter counter;
    final LocalMove move;

    private final Selections selections;
    private final boolean placesAll;
    private final Penalty[] penalties;
    private final long[] costs;
    private final long[] pending;
    private final List<Constraint> constraints;
    private long cost;

    public ScoredOrder(Model model, Budget budget) {
        this(model, model.instance.kinds, budget);
    }

    /** Items of one kind are not moved among themselves, so these kinds must be at least as fine as the model's. */
    ScoredOrder(Model model, Kinds kinds, Budget budget) {
        n = model.instance.n;
        constraints = model.constraints;
        counter = new StepCounter(budget);
        move = new LocalMove(n, model.instance.ring, kinds.ofRows()).choosingFrom(kinds.items());
        selections = new Selections(kinds.items());
        placesAll = model.instance.placesAll();
        penalties = model.constraints.stream()
                .flatMap(constraint -> constraint.penalties(counter).stream())
                .toArray(Penalty[]::new);
        costs = new long[penalties.length];
        pending = new long[penalties.length];
    }

    /** Whether there is any move: two places to exchange, or an unplaced item to bring in. */
    public boolean canMove() {
        return n > 1 || !placesAll;
    }

    /** Any order of the items, uniformly. */
    public int[] shuffled(SplitMix64 random) {
        int[] order = selections.draw(random);
        counter.add(1 + n / 2);
        return order;
    }

    /** A random order that the constraints have brought nearer to being valid. */
    public int[] rough(SplitMix64 random) {
        int[] order = shuffled(random);
        // These move whole groups, which needs all of their items.
        if (placesAll) {
            constraints.forEach(constraint -> constraint.approach(order, random));
        }
        return order;
    }

    /** Whether an order is valid. It must be started anew afterwards. */
    public boolean admits(int[] order) {
        for (Penalty penalty : penalties) {
            if (penalty.start(order, 0) > 0) {
                return false;
            }
        }
        return true;
    }

    public void start(int[] order) {
        move.start(order);
        cost = 0;
        for (int i = 0; i < penalties.length; i++) {
            costs[i] = penalties[i].start(order, Long.MAX_VALUE);
            cost += costs[i];
        }
    }

    public long cost() {
        return cost;
    }

    public int[] order() {
        return move.before.clone();
    }

    boolean blames(int place) {
        for (int i = 0; i < penalties.length; i++) {
            if (costs[i] > 0 && penalties[i].blames(move.before, place)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Proposes a move, and makes it unless the cost would rise by more than {@code slack}. While the order is invalid,
     * a long move must also look good at its seams: it mostly carries the breaches between them along.
     *
     * @return whether some place now holds another kind
     */
    public boolean attempt(int anchor, long slack, SplitMix64 random) {
        return attempt(anchor, slack, random, () -> true);
    }

    /** As above, if the proposed move is also {@code wanted}. */
    boolean attempt(int anchor, long slack, SplitMix64 random, BooleanSupplier wanted) {
        move.propose(anchor, random);
        return judge(slack, wanted);
    }

    /** Tries to exchange two groups of items, given by a label for each row. The cost must not rise. */
    public boolean attemptGroups(int[] labels, SplitMix64 random) {
        counter.add(n / 16);
        move.proposeGroups(labels, random);
        return judge(0, () -> true);
    }

    /** Tries to replace two items at once. The order must leave some items out, and its cost must not rise. */
    public boolean attemptTwoSpares(SplitMix64 random) {
        move.proposeTwoSpares(random);
        return judge(0, () -> true);
    }

    private boolean judge(long slack, BooleanSupplier wanted) {
        boolean accepted = move.count > 0
                && wanted.getAsBoolean()
                && (cost == 0 || move.seams == move.count || fits(move.seams, cost + slack))
                && fits(move.count, cost + slack);
        if (accepted) {
            cost = 0;
            for (int i = 0; i < penalties.length; i++) {
                penalties[i].accept();
                costs[i] = pending[i];
                cost += costs[i];
            }
        }
        counter.add(4 + penalties.length / 2 + move.settle(accepted) / 2);
        return accepted;
    }

    private boolean fits(int count, long limit) {
        long room = limit;
        for (int i = 0; i < penalties.length && room >= 0; i++) {
            pending[i] = penalties[i].after(move, count, room);
            room -= pending[i];
        }
        return room >= 0;
    }
}
