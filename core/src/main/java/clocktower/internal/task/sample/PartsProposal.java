package clocktower.internal.task.sample;

import clocktower.internal.automaton.Cursor;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.parts.Restriction;
import clocktower.internal.engine.parts.Stretches;
import clocktower.internal.model.Instance;
import clocktower.internal.model.ItemNames;
import clocktower.internal.model.Kinds;
import clocktower.internal.semantics.Groups;
import clocktower.internal.semantics.Orders;
import clocktower.internal.semantics.Projection;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Problem;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Draws the sequence of a problem's stretches, and each stretch by itself under the rules that hold inside it. Those
 * rules are the same wherever it stands, so all orders that can come are equally likely. The rules that reach across
 * stretches then reject some, which is what gives each sequence its right share.
 */
final class PartsProposal implements Proposal {
    // What a stretch is taken to cost, in steps: for each place if it is drawn from counts, and else in all.
    private static final long COUNTED_STEPS = 50;
    private static final long OTHER_STEPS = 100_000;

    private final Instance instance;
    private final List<UnitSequences.Unit> units = new ArrayList<>();

    /** The first units are these stretches. */
    private final List<Groups.Part> parts = new ArrayList<>();

    private final List<Projection> projections = new ArrayList<>();

    /** One for the projection of each part, up to the first that has no order. */
    final List<SamplingPlan> plans = new ArrayList<>();

    private final UnitSequences sequences;
    private final Cursor cursor;
    private final StepCounter counter;
    private final int[][] bags;

    private PartsProposal(SearchSpace space, Stretches stretches, StepCounter counter) {
        instance = space.model.instance;
        this.counter = counter;
        Kinds kinds = instance.kinds;
        bags = Proposal.bags(kinds);
        List<List<Integer>> groups = stretches.groups();
        BitSet loose = new BitSet();
        loose.set(0, kinds.count());
        int grain = groups.stream().mapToInt(List::size).reduce(instance.n, PartsProposal::gcd);
        grain = groups.stream().mapToInt(List::size).sum() < instance.n || instance.ring ? 1 : grain;
        Restriction restriction = new Restriction(instance);
        for (List<Integer> rows : groups) {
            BitSet own = new BitSet();
            rows.forEach(row -> own.set(kinds.of(row)));
            loose.andNot(own);
            BitSet starts = starts(own, rows.size(), grain, stretches.places);
            units.add(new UnitSequences.Unit(own, rows.size(), 1, starts));
            if (!starts.isEmpty()) {
                parts.add(restriction.of(rows, starts));
            }
        }
        loose.stream().forEach(kind -> {
            BitSet own = new BitSet();
            own.set(kind);
            units.add(new UnitSequences.Unit(own, 1, kinds.size(kind), starts(own, 1, 1, stretches.places)));
        });
        sequences = UnitSequences.of(units, stretches.places != null, stretches.followers, instance.evaluator.budget());
        cursor = space.cursor(BurnsideTerm.ALL);
    }

    /** Null if the model has no stretches, and no conditions on single places. */
    static @Nullable PartsProposal of(SearchSpace space, Function<Problem, SamplingPlan> planner, StepCounter counter) {
        if (!space.problem().placesAll()) {
            return null;
        }
        Stretches stretches = new Stretches(space.model);
        if (stretches.groups().isEmpty() && stretches.places == null) {
            return null;
        }
        PartsProposal proposal = new PartsProposal(space, stretches, counter);
        for (int part = 0; part < proposal.parts.size() && !proposal.isEmpty(); part++) {
            Projection projection =
                    Projection.of(proposal.parts.get(part).line(), proposal.instance.evaluator.budget());
            proposal.projections.add(projection);
            proposal.plans.add(planner.apply(projection.problem));
        }
        return proposal;
    }

    private static int gcd(int x, int y) {
        return y == 0 ? x : gcd(y, x % y);
    }

    /** The multiples of the grain from which on each of so many places admits one of the kinds. */
    private BitSet starts(BitSet kinds, int size, int grain, BitSet @Nullable [] places) {
        BitSet room = new BitSet();
        if (places == null) {
            room.set(0, instance.n + (instance.ring ? size - 1 : 0));
        } else {
            kinds.stream().forEach(kind -> room.or(places[kind]));
        }
        BitSet starts = new BitSet();
        for (int from = room.nextSetBit(0); from >= 0; from = room.nextSetBit(room.nextClearBit(from))) {
            int last = room.nextClearBit(from) - size;
            for (int start = (from + grain - 1) / grain * grain; start <= last; start += grain) {
                starts.set(start);
            }
        }
        return starts;
    }

    /** Whether it shows that there is no valid order. */
    boolean isEmpty() {
        return sequences.isEmpty()
                || units.stream().anyMatch(unit -> unit.starts().isEmpty())
                || (!plans.isEmpty() && plans.get(plans.size() - 1) instanceof SamplingPlan.Refusal);
    }

    /** Why, if it {@link #isEmpty}; or null. */
    @Nullable
    String reason() {
        if (plans.isEmpty()
                || !(plans.get(plans.size() - 1) instanceof SamplingPlan.Refusal refusal)
                || refusal.reason() == null) {
            return null;
        }
        Set<Integer> rows = Set.copyOf(parts.get(plans.size() - 1).rows());
        return "among the " + ItemNames.name(instance.problem.items(), rows::contains) + ", " + refusal.reason();
    }

    @Override
    public int @Nullable [] propose(SplitMix64 random) {
        int[] sequence = sequences.draw(random);
        int[][] loose = new int[units.size()][];
        int[] taken = new int[units.size()];
        int[] order = new int[instance.n];
        int length = 0;
        counter.add(20L * sequence.length);
        cursor.moveTo(new int[0]);
        for (int unit : sequence) {
            if (unit < parts.size()) {
                SamplingPlan.Drawn plan = (SamplingPlan.Drawn) plans.get(unit);
                counter.add(
                        plan instanceof SamplingPlan.Counted
                                ? COUNTED_STEPS * units.get(unit).size()
                                : OTHER_STEPS);
                for (int row : projections.get(unit).lift(plan.sampler().draw(random), random)) {
                    order[length++] = parts.get(unit).rows().get(row);
                }
            } else {
                if (taken[unit] == 0) {
                    loose[unit] = bags[units.get(unit).kinds().nextSetBit(0)].clone();
                    Orders.shuffle(loose[unit], random);
                }
                order[length++] = loose[unit][taken[unit]++];
            }
            if (!instance.ring && !follow(order, length)) {
                return null;
            }
        }
        // A ring can be cut open before each of its units, so all come in equally many ways.
        return instance.ring ? Orders.turned(order, random.nextInt(instance.n)) : order;
    }

    /** Takes the cursor on to a length, so that a fault is seen before the later stretches are drawn. */
    private boolean follow(int[] order, int length) {
        while (cursor.path.length < length) {
            int kind = instance.kinds.of(order[cursor.path.length]);
            counter.add(20);
            if ((cursor.allowed(kind >> 6) >> kind & 1) == 0 || !cursor.push(kind)) {
                return false;
            }
        }
        return true;
    }
}
