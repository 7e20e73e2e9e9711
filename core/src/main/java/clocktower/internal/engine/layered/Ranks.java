package clocktower.internal.engine.layered;

import clocktower.common.Budget;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.Total;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.LayerSpec;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.MemberPlaces;
import clocktower.problem.Items;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For rules that only compare different items. An order is built by giving each new place a rank among those before
 * it, so a state holds no set of items: only the ranks of the places that open members read, and the totals so far.
 * A place with a rule of its own keeps its rank to the end, when that is its item.
 * Without such a place, any K of the items have as many orders as any other K.
 */
public final class Ranks implements LayeredJob {
    private static final int MOST_ARITY = 5;
    private static final int MOST_PINS = 4;
    private static final double MOST_CODES = 3e7;

    /** A function as a table by setting and pattern. For a condition, with no total, anything but 0 is a breach. */
    private record Patterns(
            MemberFunction function,
            Map<Long, long[]> values,
            @Nullable Total total) {}

    private final List<Patterns> rules;
    private final int n;

    /** By place: the kinds that may stand there, or null for all. */
    private final @Nullable BitSet[] pins;

    /** By length: the filled places that are still read. */
    private final int[][] live;

    private Ranks(List<Patterns> rules, @Nullable BitSet[] pins) {
        this.rules = rules;
        this.pins = pins;
        n = pins.length;
        live = new int[n + 1][];
        Arrays.setAll(
                live,
                length -> IntStream.concat(
                                IntStream.range(0, length).filter(place -> pins[place] != null),
                                rules.stream()
                                        .flatMapToInt(rule -> Arrays.stream(
                                                rule.function.layout().live(length))))
                        .distinct()
                        .sorted()
                        .toArray());
    }

    public static @Nullable Job plan(Model model, double ceiling, Budget budget) {
        int n = model.instance.n;
        List<Patterns> rules = new ArrayList<>();
        Items all = model.instance.problem.items();
        int items = all.size();
        if (model.instance.kinds.count() != items
                || n < MOST_ARITY
                || (items > n && all.choice().column() != null)) {
            return null;
        }
        for (Constraint constraint : model.constraints) {
            Total total = constraint.total();
            List<MemberFunction> functions = total == null ? constraint.conditions() : List.of(total.function());
            if (functions.isEmpty() && !constraint.isChoice()) {
                return null;
            }
            for (MemberFunction function : functions) {
                if (total == null && function.arity() == 1 && items == n) {
                    continue;
                }
                boolean affordable = function.arity() <= MOST_ARITY
                        && function.codes() <= Math.min(MOST_CODES, ceiling / 100)
                        && function.classes.count() == items;
                Patterns patterns = affordable ? tabulate(function, total, items) : null;
                if (patterns == null) {
                    return null;
                }
                rules.add(patterns);
            }
        }
        @Nullable BitSet[] pins = rules.isEmpty() ? null : items > n ? new BitSet[n] : pins(model);
        return pins == null ? null : Jobs.times(new Ranks(rules, pins), choices(items, n));
    }

    private static BigInteger choices(int items, int n) {
        return Jobs.factorial(items).divide(Jobs.factorial(n).multiply(Jobs.factorial(items - n)));
    }

    /** Null if too many places have rules of their own. */
    private static @Nullable BitSet @Nullable [] pins(Model model) {
        int n = model.instance.n;
        BitSet[] places = model.allowedPlaces();
        @Nullable BitSet[] pins = new BitSet[n];
        int pinned = 0;
        for (int place = 0; place < n && places != null && pinned <= MOST_PINS; place++) {
            BitSet kinds = new BitSet();
            for (int kind = 0; kind < n; kind++) {
                kinds.set(kind, places[kind].get(place));
            }
            pins[place] = kinds.cardinality() < n ? kinds : null;
            pinned += pins[place] == null ? 0 : 1;
        }
        return places == null || pinned > MOST_PINS ? null : pins;
    }

    /** Null unless all members with one pattern give one value. */
    private static @Nullable Patterns tabulate(MemberFunction function, @Nullable Total total, int n) {
        MemberFunction.Reader reader = function.new Reader();
        int arity = function.arity();
        int tuples = (int) Math.pow(n, arity);
        Map<Long, long[]> bySetting = new HashMap<>();
        for (MemberPlaces member : function.representatives()) {
            long[] values = new long[1 << (arity * (arity - 1) / 2)];
            BitSet seen = new BitSet();
            for (int tuple = 0; tuple < tuples; tuple++) {
                for (int i = 0, rest = tuple; i < arity; i++, rest /= n) {
                    reader.standing[i] = rest % n;
                }
                if (reader.possible()) {
                    long value = total != null ? total.of(reader, member) : reader.allows(member) ? 0 : 1;
                    int pattern = pattern(reader.standing, arity);
                    if (seen.get(pattern) && values[pattern] != value) {
                        return null;
                    }
                    seen.set(pattern);
                    values[pattern] = value;
                }
            }
            bySetting.put(function.setting(member), values);
        }
        return new Patterns(function, bySetting, total);
    }

    /** A bit for each pair: whether it descends. */
    private static int pattern(int[] ranks, int count) {
        int pattern = 0;
        for (int late = 1; late < count; late++) {
            for (int early = 0; early < late; early++) {
                pattern = 2 * pattern + (ranks[early] > ranks[late] ? 1 : 0);
            }
        }
        return pattern;
    }

    @Override
    public double cost() {
        return 1e6 + 60 * Arrays.stream(profile()).sum();
    }

    /** By length: the steps from its states. */
    private double[] profile() {
        double[] steps = new double[n];
        for (int length = 0; length < n; length++) {
            double states = 1;
            for (int i = 0; i < live[length].length; i++) {
                BitSet kinds = pins[live[length][i]];
                states *= Math.min(length - i, kinds == null ? n : kinds.length());
            }
            for (Patterns rule : rules) {
                states *= rule.total == null ? 1 : length + 1;
            }
            steps[length] = states * (length + 1);
        }
        return steps;
    }

    @Override
    public LayerSpec layers() {
        long[] root = new long[1 + rules.size()];
        root[0] = 1;
        return LayerSpec.paths(root, n, this::profile, Insertion::new);
    }

    /** A state is 1, then a total for each rule, then the ranks. */
    private final class Insertion implements LayerSpec.Step {
        private final long[] next = new long[1 + rules.size() + n];
        private final int[] rankAt = new int[n];
        private final int[] ranks = new int[MOST_ARITY];
        private final List<LongPredicate> tests = rules.stream()
                .<LongPredicate>map(rule -> rule.total == null
                        ? sum -> sum == 0
                        : rule.total.passes().get())
                .toList();
        private final List<MemberLayout> layouts =
                rules.stream().map(rule -> rule.function.layout()).toList();

        @Override
        public void expand(int length, long[] words, int from, LayerSpec.Sink sink) {
            int head = 1 + rules.size();
            next[0] = 1;
            for (int rank = 0; rank <= length; rank++) {
                for (int i = 0; i < live[length].length; i++) {
                    int old = (int) words[from + head + i];
                    rankAt[live[length][i]] = old < rank ? old : old + 1;
                }
                rankAt[length] = rank;
                boolean valid = true;
                for (int rule = 0; rule < rules.size() && valid; rule++) {
                    next[1 + rule] = total(rule, length, words[from + 1 + rule]);
                    valid = (rules.get(rule).total != null && length < n - 1)
                            || tests.get(rule).test(next[1 + rule]);
                }
                for (int i = 0; i < live[length + 1].length; i++) {
                    next[head + i] = rankAt[live[length + 1][i]];
                    valid &= mayBecomeAllowed(live[length + 1][i], n - 1 - length);
                }
                if (valid) {
                    sink.accept(next, head + live[length + 1].length);
                }
            }
        }

        /** Each place to come raises a rank by one at most. */
        private boolean mayBecomeAllowed(int place, int toCome) {
            BitSet kinds = pins[place];
            int least = kinds == null ? rankAt[place] : kinds.nextSetBit(rankAt[place]);
            return least >= 0 && least <= rankAt[place] + toCome;
        }

        private long total(int index, int place, long before) {
            Patterns rule = rules.get(index);
            long sum = before;
            for (MemberPlaces member : layouts.get(index).closing(place)) {
                for (int i = 0; i < member.size(); i++) {
                    ranks[i] = rankAt[member.place(i)];
                }
                sum += Objects.requireNonNull(rule.values.get(rule.function.setting(member)))[
                        pattern(ranks, member.size())];
            }
            return rule.total == null ? sum : rule.total.reduced(sum);
        }
    }
}
