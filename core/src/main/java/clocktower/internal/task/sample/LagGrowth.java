package clocktower.internal.task.sample;

import clocktower.internal.automaton.Cursor;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Lags;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.model.Kinds;
import clocktower.internal.semantics.Groups;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Items;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Grows a line with lags group by group. A random group takes the first open place, and each of its further items takes
 * any open place at a lag from the one before. A step weighs the number of choices that it had. An item in no group is a
 * group of one. The other rules are asked as the places before the first open one fill up.
 */
final class LagGrowth implements Growth {
    private static final int TRIAL_WALKS = 8;

    /**
     * The rows of some items, and how many places each stands after the one before.
     *
     * @param type shared by the groups with one size and one range of lags
     * @param ordered whether the items must keep their sequence
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Group(int[] rows, int nearest, int farthest, int type, boolean ordered) {}

    private final int n;
    private final Kinds kinds;
    private final ScoredOrder scored;

    /** Those before the depth are placed. */
    private final Group[] groups;

    /** By type: a usual weight, by which its steps' weights are divided, so that no prefix looks heavy for its types. */
    private final double[] usual;

    /** Follows the other rules; null if there are none. */
    private final @Nullable Cursor cursor;

    /** By place: its row or -1, and the place of its group's next item or -1. */
    private final int[] rowAt;

    private final int[] nextAt;

    /** By depth: the first open place. */
    private final int[] firstAt;

    /** By depth: where its group was taken from. It is put back, so that no draw depends on an earlier one. */
    private final int[] pickedAt;

    private LagGrowth(Model model, ScoredOrder scored) {
        n = model.instance.n;
        kinds = model.instance.kinds;
        this.scored = scored;
        groups = groups(model).toArray(Group[]::new);
        cursor = others(model);
        rowAt = new int[n + 1];
        Arrays.fill(rowAt, -1);
        nextAt = new int[n];
        firstAt = new int[groups.length + 1];
        pickedAt = new int[groups.length];
        usual = new double[Arrays.stream(groups).mapToInt(Group::type).max().orElseThrow() + 1];
        learnUsualWeights();
    }

    /** Null unless the model is a line of all its items, with lags. */
    static @Nullable LagGrowth of(Model model, ScoredOrder scored) {
        boolean fits = !model.instance.ring
                && model.instance.placesAll()
                && model.constraints.stream().anyMatch(constraint -> constraint.lags() != null);
        return fits ? new LagGrowth(model, scored) : null;
    }

    /** A group that shares a row with an earlier one is left to the test of the whole order. */
    private static List<Group> groups(Model model) {
        Items items = model.instance.problem.items();
        int n = model.instance.n;
        Map<Set<Integer>, List<Integer>> sequences = new HashMap<>();
        model.constraints.forEach(each -> each.sequences().forEach(rows -> sequences.put(Set.copyOf(rows), rows)));
        Map<List<Integer>, Integer> types = new HashMap<>(Map.of(List.of(), 0));
        BitSet grouped = new BitSet();
        List<Group> groups = new ArrayList<>();
        for (Constraint constraint : model.constraints) {
            Lags lags = constraint.lags();
            if (lags == null) {
                continue;
            }
            for (List<Integer> rows : Groups.sequences(lags.groups(), items).values()) {
                if (rows.stream().noneMatch(grouped::get)) {
                    rows.forEach(grouped::set);
                    List<Integer> sequence = sequences.get(Set.copyOf(rows));
                    groups.add(new Group(
                            (sequence == null ? rows : sequence)
                                    .stream().mapToInt(row -> row).toArray(),
                            Math.min(lags.least(), n) + 1,
                            Math.min(lags.most(), n) + 1,
                            types.computeIfAbsent(
                                    List.of(rows.size(), lags.least(), lags.most()), first -> types.size()),
                            sequence != null));
                }
            }
        }
        items.sequence().stream()
                .filter(row -> !grouped.get(row))
                .forEach(row -> groups.add(new Group(new int[] {row}, 0, 0, 0, true)));
        return groups;
    }

    private static @Nullable Cursor others(Model model) {
        Path path = new Path(model.instance.kinds, false);
        List<Propagator> propagators = model.constraints.stream()
                .filter(each -> each.lags() == null && each.sequences().isEmpty())
                .flatMap(each -> each.propagators(path, Set.of()).stream())
                .toList();
        return propagators.isEmpty()
                ? null
                : new Cursor(path, propagators, List.of(), model.instance.evaluator.budget());
    }

    /** Each is a geometric mean. Every order takes all groups, so these change no order's share. */
    private void learnUsualWeights() {
        SplitMix64 random = new SplitMix64(0);
        double[] steps = new double[usual.length];
        for (int walk = 0; walk < TRIAL_WALKS; walk++) {
            int depth = 0;
            for (double weight; depth < groups.length && (weight = place(depth, random)) > 0; depth++) {
                usual[groups[depth].type()] += PortableMath.log(weight);
                steps[groups[depth].type()]++;
            }
            while (depth > 0) {
                undo(--depth);
            }
        }
        Arrays.setAll(usual, type -> PortableMath.exp(usual[type] / Math.max(1, steps[type])));
    }

    @Override
    public int steps() {
        return groups.length;
    }

    @Override
    public double step(int depth, SplitMix64 random) {
        double weight = place(depth, random);
        if (weight > 0 && cursor != null && !follow(cursor, firstAt[depth + 1])) {
            undo(depth);
            return 0;
        }
        return weight > 0 ? weight / usual[groups[depth].type()] : 0;
    }

    private double place(int depth, SplitMix64 random) {
        pickedAt[depth] = depth + random.nextInt(groups.length - depth);
        exchange(depth);
        Group group = groups[depth];
        int[] rows = group.ordered() ? group.rows() : group.rows().clone();
        if (!group.ordered()) {
            Orders.shuffle(rows, random);
        }
        int place = firstAt[depth];
        rowAt[place] = rows[0];
        nextAt[place] = -1;
        double weight = 1;
        for (int item = 1; item < rows.length; item++) {
            int last = Math.min(n - 1, place + group.farthest());
            int open = 0;
            for (int later = place + group.nearest(); later <= last; later++) {
                open += rowAt[later] >>> 31;
            }
            scored.counter.add(2L + (group.farthest() - group.nearest()) / 8);
            if (open == 0) {
                undo(depth);
                return 0;
            }
            int next = place + group.nearest() - 1;
            for (int skip = random.nextInt(open); skip >= 0; skip -= rowAt[next] >>> 31) {
                next++;
            }
            nextAt[place] = next;
            place = next;
            rowAt[place] = rows[item];
            nextAt[place] = -1;
            weight *= open;
        }
        int first = firstAt[depth];
        while (rowAt[first] >= 0) {
            first++;
        }
        firstAt[depth + 1] = first;
        scored.counter.add(2);
        return weight;
    }

    private boolean follow(Cursor others, int length) {
        while (others.path.length < length) {
            int kind = kinds.of(rowAt[others.path.length]);
            scored.counter.add(6);
            if (((others.allowed(kind >> 6) >> kind) & 1) == 0 || !others.push(kind)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void undo(int depth) {
        while (cursor != null && cursor.path.length > firstAt[depth]) {
            cursor.pop();
        }
        for (int place = firstAt[depth]; place >= 0; place = nextAt[place]) {
            rowAt[place] = -1;
        }
        exchange(depth);
    }

    private void exchange(int depth) {
        Group picked = groups[pickedAt[depth]];
        groups[pickedAt[depth]] = groups[depth];
        groups[depth] = picked;
    }

    @Override
    public int @Nullable [] order(SplitMix64 random) {
        int[] order = Arrays.copyOf(rowAt, n);
        scored.counter.add(n / 8);
        return scored.admits(order) ? order : null;
    }
}
