package clocktower.internal.task.optimise;

import clocktower.common.Budget;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.automaton.Path;
import clocktower.internal.circuit.Circuit;
import clocktower.internal.circuit.CircuitRunner;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.model.Kinds;
import clocktower.internal.objective.CostModel;
import clocktower.internal.objective.Incumbent;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.util.StepCounter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Goes through all valid orders of a few items, depth first, whatever the objective. A {@link Circuit} bounds each order
 * and most prefixes in doubles, so only an order that may be the best so far is valued exactly. Threads share the work by
 * prefixes, and the last to finish has the proof.
 */
final class Enumeration {
    /** About so many orders share the prefix of a part. */
    private static final double PART_ORDERS = 1 << 12;

    /** A prefix is bounded only where its part starts, so more parts would prune later. */
    private static final double MOST_PARTS = 1 << 12;

    /** With fewer open places, a prefix's bound costs about as much as it could save. */
    private static final int FEWEST_BOUNDED = 3;

    private static final int MOST_SIGNATURES = 1 << 14;

    private final SearchSpace space;
    private final BurnsideTerm term;
    private final Circuit circuit;
    private final Incumbent incumbent;

    /** A part's number, with a digit for each of so many places, is its prefix of kinds. */
    private final int digits;

    private final long parts;
    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong finished = new AtomicLong();

    private Enumeration(SearchSpace space, Circuit circuit, Incumbent incumbent) {
        this.space = space.withoutRenaming(constraint -> true);
        this.circuit = circuit;
        this.incumbent = incumbent;
        term = (CostModel.turnsFreely(space.model.instance) ? BurnsideSum.of(space) : BurnsideSum.showingAll(space))
                .identity();
        int kinds = space.kinds().count();
        double wanted = Math.log(Math.min(MOST_PARTS, orders(space) / PART_ORDERS)) / Math.log(Math.max(2, kinds));
        digits = (int) Math.max(0, Math.min(space.model.instance.n - 1, Math.ceil(wanted)));
        parts = Math.round(Math.pow(kinds, digits));
    }

    /** Null if the objective is too large to write out. The space's kinds must tell apart all that it does. */
    static @Nullable Enumeration of(SearchSpace space, Incumbent incumbent) {
        Circuit circuit = Circuit.of(space.problem(), space.model.instance.evaluator);
        return circuit == null ? null : new Enumeration(space, circuit, incumbent);
    }

    /** About how many orders there are to go through, if the rules cut none. */
    static double orders(SearchSpace space) {
        Kinds kinds = space.kinds();
        int n = space.model.instance.n;
        double orders = 1;
        if (space.model.instance.placesAll()) {
            for (int kind = 0, placed = 0; kind < kinds.count(); kind++) {
                for (int copy = 1; copy <= kinds.size(kind); copy++) {
                    orders *= (double) ++placed / copy;
                }
            }
            return space.problem().symmetry().rotates() ? orders / n : orders;
        }
        for (int place = 0; place < n; place++) {
            orders *= Math.min(kinds.items().size() - place, kinds.count());
        }
        return orders;
    }

    /** One thread's share. */
    final class Worker {
        private final Cursor cursor = space.cursor(term);
        private final Path path = cursor.path;
        private final StepCounter counter;
        private final CircuitRunner runner;

        /** Those of the orders that were valued, so that ties are not valued again. */
        private final Set<List<Double>> signatures = new HashSet<>();

        private double ceiling;

        Worker(Budget budget) {
            counter = new StepCounter(budget);
            runner = new CircuitRunner(circuit, counter);
        }

        /** About so many more steps. False once no part is left. Throws if the budget is spent. */
        boolean round(long steps) {
            readCeiling();
            for (long until = counter.read() + steps; counter.read() < until; ) {
                long part = begun.getAndIncrement();
                if (part >= parts) {
                    return false;
                }
                search(part);
                if (finished.incrementAndGet() == parts) {
                    incumbent.prove();
                }
            }
            return true;
        }

        /** Without an order it is NaN, which no bound reaches. */
        private void readCeiling() {
            BigFraction cost = incumbent.cost();
            ceiling = cost == null ? Double.NaN : circuit.ceiling(cost);
        }

        private void search(long part) {
            int[] prefix = new int[digits];
            long rest = part;
            for (int place = digits - 1; place >= 0; place--, rest /= path.left.length) {
                prefix[place] = (int) (rest % path.left.length);
            }
            counter.add(1 + digits);
            if (cursor.moveTo(prefix)) {
                int[] rows = path.rows();
                for (int place = 0; place < digits; place++) {
                    runner.put(place, rows[place]);
                }
                descend();
            }
        }

        private void descend() {
            int place = path.length;
            int open = path.size - place - 1;
            for (int word = 0; word < path.free.length; word++) {
                for (long allowed = cursor.allowed(word); allowed != 0; allowed &= allowed - 1) {
                    int kind = 64 * word + Long.numberOfTrailingZeros(allowed);
                    runner.put(place, path.kinds.row(kind, path.kinds.size(kind) - path.left[kind]));
                    boolean isHopeless = (open == 0 || open >= FEWEST_BOUNDED) && runner.least(place + 1) >= ceiling;
                    if (!isHopeless && cursor.push(kind)) {
                        if (open == 0) {
                            offer();
                        } else {
                            descend();
                        }
                        cursor.pop();
                    }
                }
            }
        }

        private void offer() {
            List<Double> signature = runner.signature();
            if (signatures.size() >= MOST_SIGNATURES) {
                signatures.clear();
            }
            if (signature == null || signatures.add(signature)) {
                counter.add(64L * path.size);
                incumbent.offerValid(path.rows());
                readCeiling();
            }
        }
    }
}
