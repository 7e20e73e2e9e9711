package clocktower.internal.model;

import clocktower.common.Budget;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Choice;
import clocktower.problem.Items;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The items, merged into kinds that no rule can tell apart. A search orders kinds; each order of kinds stands for the
 * same number of printed orders. Where an order holds only some of the items, that would not be so for merged rows.
 * Each row is then a kind, and those that no rule tells apart are {@link #interchangeable}.
 */
public final class Kinds {
    private final Items items;
    private final List<Feature> features;
    private final int[] kindOfRow;

    /** The rows of each kind's items, ascending, with a row once for each copy. */
    private final int[][] members;
    /** By pool of the choice: how many of its items an order leaves out. */
    private final int[] spare;

    private Kinds(Items items, List<Feature> features, int[] kindOfRow) {
        this.items = items;
        this.features = features;
        this.kindOfRow = kindOfRow;
        int[] sizes = new int[Arrays.stream(kindOfRow).max().orElse(-1) + 1];
        for (int row = 0; row < kindOfRow.length; row++) {
            sizes[kindOfRow[row]] += items.copies(row);
        }
        members = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int row = kindOfRow.length - 1; row >= 0; row--) {
            int kind = kindOfRow[row];
            Arrays.fill(members[kind], sizes[kind] - items.copies(row), sizes[kind], row);
            sizes[kind] -= items.copies(row);
        }
        spare = items.choice().quotas().stream().mapToInt(quota -> -quota).toArray();
        for (int row = 0; row < kindOfRow.length; row++) {
            spare[items.choice().poolOfRow().get(row)] += items.copies(row);
        }
    }

    /** Each row is a kind. */
    public static Kinds unmerged(Items items) {
        return new Kinds(
                items, List.of(), IntStream.range(0, items.rows().size()).toArray());
    }

    public static Kinds merged(List<Clause> clauses, Evaluator evaluator) {
        Items items = evaluator.columns().items();
        List<Feature> features = clauses.stream()
                .flatMap(clause -> clause.features(evaluator).stream())
                .toList();
        if (items.places() < items.size()) {
            return unmerged(items)
                    .describedBy(List.of(Feature.ofCodes(poolMarks(items))))
                    .describedBy(features);
        }
        return new Kinds(items, features, partition(items.rows().size(), features, i -> i, evaluator.budget()));
    }

    /** The same items in finer kinds: two rows stay together only if their marks agree. */
    public Kinds dividedBy(int[] markOfRow) {
        if (isChoosing()) {
            return features.isEmpty() ? this : describedBy(List.of(Feature.ofCodes(markOfRow)));
        }
        return new Kinds(items, features, Feature.number(kindOfRow.length, row -> List.of(of(row), markOfRow[row])));
    }

    /** The same kinds under other numbers: in reverse, or else shuffled in a fixed way. */
    public Kinds relabelled(boolean reversed) {
        List<Integer> labels = new ArrayList<>();
        SplitMix64 random = new SplitMix64(count());
        for (int kind = 0; kind < count(); kind++) {
            labels.add(reversed ? 0 : random.nextInt(kind + 1), kind);
        }
        return new Kinds(
                items, features, Arrays.stream(kindOfRow).map(labels::get).toArray());
    }

    /** The same items in kinds that also tell a feature's values apart, and are renamed only where it agrees. */
    public Kinds refinedBy(Feature feature) {
        Kinds finer = dividedBy(
                IntStream.range(0, kindOfRow.length).map(feature::code).toArray());
        return isChoosing()
                ? finer
                : new Kinds(
                        items,
                        Stream.concat(features.stream(), Stream.of(feature)).toList(),
                        finer.kindOfRow);
    }

    private Kinds describedBy(List<Feature> more) {
        return new Kinds(items, Stream.concat(features.stream(), more.stream()).toList(), kindOfRow);
    }

    /** A row's pool tells it from others, unless all of that pool is always chosen. */
    private static int[] poolMarks(Items items) {
        Choice choice = items.choice();
        int[][] pools = choice.pools();
        return IntStream.range(0, items.rows().size())
                .map(row -> {
                    int pool = choice.poolOfRow().get(row);
                    return pools[pool].length == 1
                                    && items.copies(row) == choice.quotas().get(pool)
                            ? -1
                            : pool;
                })
                .toArray();
    }

    /** Whether an order leaves some items out. */
    public boolean isChoosing() {
        return items.places() < items.size();
    }

    /** The pool of the {@link Choice} that a kind's first row lies in. Where items are left out, that is its only row. */
    public int pool(int kind) {
        return items.choice().poolOfRow().get(row(kind, 0));
    }

    /** How many of a pool's items an order leaves out. */
    public int spare(int pool) {
        return spare[pool];
    }

    /** The most items of a kind that one order can hold. */
    public int most(int kind) {
        return isChoosing() ? Math.min(size(kind), items.choice().quotas().get(pool(kind))) : size(kind);
    }

    /** Where items are left out, by kind: a number that it shares with those that only their pool tells from it. */
    public int[] looks(Budget budget) {
        // The pools are the first feature. Without any, nothing is known to be alike.
        return features.isEmpty()
                ? IntStream.range(0, count()).toArray()
                : partition(count(), features.subList(1, features.size()), kind -> row(kind, 0), budget);
    }

    /** Numbers the combinations of features that some rows have. */
    static int[] partition(int size, List<Feature> features, IntUnaryOperator rowAt, Budget budget) {
        int[] parts = new int[size];
        for (Feature feature : features) {
            budget.check();
            int[] coarser = parts;
            parts = Feature.number(
                    size, i -> (long) coarser[i] * (Items.MAX_SIZE + 1) + feature.code(rowAt.applyAsInt(i)));
        }
        return parts;
    }

    public Items items() {
        return items;
    }

    public int count() {
        return members.length;
    }

    /** The number of longs in a bit set of kinds. */
    public int words() {
        return (count() + 63) / 64;
    }

    public int of(int row) {
        return kindOfRow[row];
    }

    public int[] ofRows() {
        return kindOfRow.clone();
    }

    public int size(int kind) {
        return members[kind].length;
    }

    public int row(int kind, int member) {
        return members[kind][member];
    }

    /** The rows of a kind's items, ascending. */
    public int[] members(int kind) {
        return members[kind].clone();
    }

    /** Whether each kind is one item. */
    public boolean areSingle() {
        return Arrays.stream(members).allMatch(rows -> rows.length == 1);
    }

    /** Rows for the first places of an order of kinds, taking each kind's items in turn. */
    public int[] rows(int[] kindAt, int length) {
        int[] taken = new int[count()];
        int[] rows = new int[length];
        for (int place = 0; place < length; place++) {
            rows[place] = members[kindAt[place]][taken[kindAt[place]]++];
        }
        return rows;
    }

    /**
     * In how many ways rows can fill an order of kinds, when places come in orbits that must hold the same row. A
     * row's copies that fill no whole orbit are left out.
     */
    public BigInteger fillings(int orbit) {
        int[] filled = new int[count()];
        BigInteger ways = BigInteger.ONE;
        for (int row = 0; row < kindOfRow.length; row++) {
            boolean first = filled[of(row)] == 0;
            for (int copy = 1; copy <= items.copies(row) / orbit; copy++) {
                filled[of(row)]++;
                if (!first) {
                    ways = ways.multiply(BigInteger.valueOf(filled[of(row)]));
                    ways = copy == 1 ? ways : ways.divide(BigInteger.valueOf(copy));
                }
            }
        }
        return ways;
    }

    /**
     * Families of kinds that differ only in name, such as words with equally many repeats: rules tell them apart only by
     * asking whether two items agree, and none agrees with an item of another kind. Renaming them changes no count.
     */
    public List<int[]> interchangeable(Budget budget) {
        List<Map<Integer, Integer>> holders = new ArrayList<>();
        for (Feature feature : features) {
            budget.check();
            Map<Integer, Integer> kindsWithCode = new HashMap<>();
            Arrays.stream(members).forEach(rows -> kindsWithCode.merge(feature.code(rows[0]), 1, Integer::sum));
            holders.add(kindsWithCode);
        }
        int own = Integer.MIN_VALUE;
        Map<List<Integer>, List<Integer>> byLook = new LinkedHashMap<>();
        for (int kind = 0; kind < count(); kind++) {
            budget.check();
            List<Integer> look = new ArrayList<>(List.of(size(kind)));
            for (int i = 0; i < features.size(); i++) {
                int code = features.get(i).code(row(kind, 0));
                boolean shared = code == Feature.ALONE || holders.get(i).getOrDefault(code, 0) > 1;
                look.add(features.get(i).isEquality() && !shared ? own : code);
            }
            if (look.contains(own) || (isChoosing() && !features.isEmpty())) {
                byLook.computeIfAbsent(look, fresh -> new ArrayList<>()).add(kind);
            }
        }
        return byLook.values().stream()
                .filter(family -> family.size() > 1)
                .map(family -> family.stream().mapToInt(kind -> kind).toArray())
                .toList();
    }
}
