package clocktower.internal.objective;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.internal.recurrence.BatchRunner;
import clocktower.internal.recurrence.ColumnRecurrence;
import clocktower.internal.recurrence.RecurrenceRunner;
import clocktower.internal.relaxation.LinearAssignment;
import clocktower.internal.scoring.Rearrangement;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Rule;
import java.util.List;

/** The costs and rules that read running values. They share one {@link ColumnRecurrence}, whose states can dominate each other. */
final class RunningCost implements CostTerm {
    private static final int PROBES = 8;

    private final Instance instance;
    private final ColumnRecurrence recurrence;

    /** The model's units in one of the recurrence's. */
    private final long units;

    private final List<Rule.Each> rules;
    private final boolean placesAll;

    RunningCost(Instance instance, ColumnRecurrence recurrence, long units, List<Rule.Each> rules) {
        this.instance = instance;
        this.recurrence = recurrence;
        this.units = units;
        this.rules = rules;
        placesAll = instance.placesAll();
    }

    /** Whether it says all that a constraint does. */
    boolean replaces(Constraint constraint) {
        return !constraint.rules().isEmpty() && rules.containsAll(constraint.rules());
    }

    @Override
    public CostAutomaton automaton(Path path) {
        return new Follower(path);
    }

    @Override
    public RunningScorer scorer(Rearrangement move) {
        return new RunningScorer(recurrence, units, move);
    }

    private final class Follower extends CostAutomaton {
        private final RecurrenceRunner runner = new RecurrenceRunner(recurrence);
        private final BatchRunner batch = new BatchRunner(recurrence);
        private final KindClasses kinds = KindClasses.of(instance.kinds);
        private final long[] leastCosts = runner.leastCosts();

        /** By length. */
        private final long[][] states = new long[instance.n + 1][recurrence.states()];

        private final boolean looksAhead;

        Follower(Path path) {
            super(path);
            looksAhead = recurrence.hasRules || gainsByLookingAhead(new Path(instance.kinds, false));
        }

        /** Looking ahead runs the program for each unused item, so it is tried on a few shuffled orders first. */
        private boolean gainsByLookingAhead(Path probe) {
            SplitMix64 random = new SplitMix64(0);
            int[] order = Rearrangement.kindsOfItems(instance.kinds);
            for (int trial = 0; trial < PROBES; trial++) {
                Orders.shuffle(order, random);
                while (probe.length < instance.n - 1) {
                    instance.evaluator.charge((long) order.length * runner.steps());
                    probe.take(order[probe.length]);
                    advance(probe);
                    if (leastToCome(probe) > plainBound(probe, probe.length)) {
                        return true;
                    }
                }
                while (probe.length > 0) {
                    probe.drop();
                }
            }
            return false;
        }

        private long leastToCome(Path on) {
            return runner.leastToCome(states[on.length], on.left, on.size - on.length);
        }

        /** For the places from one on, by what the unused items cost at the least, wherever they stand. */
        private long plainBound(Path on, int from) {
            long sum = 0;
            long cheapest = Long.MAX_VALUE;
            for (int kind = 0; kind < on.left.length; kind++) {
                sum += on.left[kind] * leastCosts[kind];
                cheapest = Math.min(cheapest, leastCosts[kind]);
            }
            return leastCosts[on.left.length] + (placesAll ? sum : (on.size - from) * cheapest);
        }

        private void advance(Path on) {
            runner.enter(states[on.length - 1]);
            runner.pass(on.last(), on.length - 1, on.kindAt);
            runner.leave(states[on.length]);
        }

        @Override
        public boolean checks(int place) {
            return true;
        }

        @Override
        public boolean admits() {
            advance(path);
            return runner.breach() == 0;
        }

        @Override
        public void price(int[] unused, int count, boolean[] next, long[] step, long[] rest) {
            long all = plainBound(path, path.length + 1);
            batch.place(states[path.length], unused, count, path.length, path.kindAt);
            for (int i = 0; i < count; i++) {
                int kind = unused[i];
                step[kind] += batch.obeysRules(i) ? units * batch.cost(i) : LinearAssignment.FORBIDDEN;
                rest[kind] += units * (placesAll ? all - leastCosts[kind] : all);
            }
        }

        @Override
        public long lookAhead() {
            if (!looksAhead) {
                return 0;
            }
            long least = leastToCome(path);
            return least == RecurrenceRunner.DEAD_END
                    ? LinearAssignment.FORBIDDEN
                    : units * (least - plainBound(path, path.length));
        }

        @Override
        public void save(StateWriter out) {
            if (recurrence.readsPrevious && path.length > 0) {
                out.place(kinds, path.length - 1);
            }
            for (int i = 0; i < recurrence.remembered.length && recurrence.preference == 0; i++) {
                out.put(states[path.length][recurrence.remembered[i]], 64);
            }
        }

        @Override
        public int resources() {
            return recurrence.preference == 0 ? 0 : recurrence.remembered.length;
        }

        @Override
        public long resource(int index) {
            return recurrence.preference * states[path.length][recurrence.remembered[index]];
        }
    }
}
