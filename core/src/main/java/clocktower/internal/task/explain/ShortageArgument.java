package clocktower.internal.task.explain;

import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.Spacing;
import clocktower.internal.model.Instance;
import clocktower.internal.model.ItemNames;
import clocktower.internal.model.Kinds;
import clocktower.internal.structure.BitMatrix;
import clocktower.problem.Choice;
import clocktower.problem.Items;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counting arguments against a choice: the rules let too few of the items be used for all of the places. */
final class ShortageArgument {
    private final Instance instance;
    private final Kinds kinds;
    private final Items items;
    private final Choice choice;

    private ShortageArgument(Instance instance) {
        this.instance = instance;
        kinds = instance.kinds;
        items = kinds.items();
        choice = items.choice();
    }

    /** Why the model has no order, or null if no such argument was found. */
    static @Nullable String reason(Model model) {
        ShortageArgument argument = new ShortageArgument(model.instance);
        String reason = argument.ofSpacings(model.constraints.stream()
                .flatMap(each -> each.spacings().stream())
                .toList());
        BitSet[] places = reason == null ? model.allowedPlaces() : null;
        reason = places == null ? reason : argument.ofPlaces(places);
        BitSet[] followers = reason == null && model.instance.n > 1 ? model.followers() : null;
        return followers == null ? reason : argument.ofFollowers(followers);
    }

    /** Groups that must be spread out give only so many items each. */
    private @Nullable String ofSpacings(List<Spacing> spacings) {
        BitSet counted = new BitSet();
        List<String> limits = new ArrayList<>();
        int usable = items.size();
        for (Spacing spacing : spacings) {
            if (spacing.room(0) < spacing.items()
                    && Arrays.stream(spacing.group()).noneMatch(counted::get)) {
                Arrays.stream(spacing.group()).forEach(counted::set);
                usable -= spacing.items() - spacing.room(0);
                limits.add(spacing.room(0) + " of the " + spacing.name());
            }
        }
        return usable >= instance.n
                ? null
                : "only " + usable + " items can be used for the " + instance.n + " places: there is room for "
                        + ItemNames.few(limits);
    }

    /** Hall's theorem: each place needs a <i>ticket</i>, which is an item, or under {@code one per} a share of a pool's quota. */
    private @Nullable String ofPlaces(BitSet[] places) {
        boolean byPool = choice.column() != null;
        int[] first = starts(byPool ? choice.quotas().stream().mapToInt(quota -> quota) : sizes());
        BitSet[] tickets = Stream.generate(BitSet::new).limit(instance.n).toArray(BitSet[]::new);
        for (int kind = 0; kind < places.length; kind++) {
            int holder = byPool ? kinds.pool(kind) : kind;
            places[kind].stream().forEach(place -> tickets[place].set(first[holder], first[holder + 1]));
        }
        BipartiteMatching matching = new BipartiteMatching(items.size(), place -> tickets[place]);
        for (int place = 0; place < instance.n && matching.stuck().isEmpty(); place++) {
            instance.evaluator.budget().check();
            matching.add(place);
        }
        if (matching.stuck().isEmpty()) {
            return null;
        }
        BitSet offered = new BitSet();
        matching.stuck().stream().forEach(place -> offered.or(tickets[place]));
        int[] crowd = IntStream.range(0, instance.n)
                .filter(place -> tickets[place].stream().allMatch(offered::get))
                .toArray();
        IntPredicate fits = kind -> Arrays.stream(crowd).anyMatch(places[kind]::get);
        String where = " can stand at " + (crowd.length == 1 ? "place " : "the " + crowd.length + " places ")
                + ItemNames.few(Arrays.stream(crowd)
                        .mapToObj(place -> String.valueOf(place + 1))
                        .toList());
        return offered.isEmpty()
                ? "no item" + where
                : "only " + name(fits) + where
                        + (byPool ? ", and " + choice + " takes " + offered.cardinality() + " of them" : "");
    }

    /** An order's neighbours are a matching of items to followers, and all lie in one component. */
    private @Nullable String ofFollowers(BitSet[] followers) {
        int[] first = starts(sizes());
        BitSet[] next = new BitSet[items.size()];
        for (int kind = 0; kind < followers.length; kind++) {
            BitSet own = new BitSet();
            followers[kind].stream().forEach(other -> own.set(first[other], first[other + 1]));
            Arrays.fill(next, first[kind], first[kind + 1], own);
        }
        BipartiteMatching matching = new BipartiteMatching(next.length, item -> next[item]);
        int needed = instance.ring ? instance.n : instance.n - 1;
        int matched = 0;
        for (int item = 0; item < next.length && matched < needed; item++) {
            instance.evaluator.budget().check();
            matched += matching.add(item) ? 1 : 0;
        }
        if (matched < needed) {
            return matched == 0
                    ? "no item can follow another"
                    : needed + " items need one to follow them, and at most " + matched + " can have one each";
        }
        BitSet largest = largestComponent(followers);
        return ItemNames.size(items, row -> largest.get(kinds.of(row))) >= instance.n
                ? null
                : "possible neighbours join at most " + name(largest::get) + ", and there are " + instance.n
                        + " places";
    }

    private BitSet largestComponent(BitSet[] followers) {
        BitMatrix beside = new BitMatrix(followers.length, (u, v) -> followers[u].get(v) || followers[v].get(u));
        List<BitSet> components = new ArrayList<>();
        BitSet seen = new BitSet();
        for (int kind = 0; kind < followers.length; kind = seen.nextClearBit(kind)) {
            components.add(beside.reach(kind, -1));
            seen.or(components.get(components.size() - 1));
        }
        return Collections.max(
                components,
                Comparator.comparingInt(each -> each.stream().map(kinds::size).sum()));
    }

    private IntStream sizes() {
        return IntStream.range(0, kinds.count()).map(kinds::size);
    }

    /** Where each of some blocks begins when they are laid end to end, and where the last ends. */
    private static int[] starts(IntStream sizes) {
        int[] starts = IntStream.concat(IntStream.of(0), sizes).toArray();
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        return starts;
    }

    private String name(IntPredicate holdsKind) {
        BitSet held = new BitSet();
        IntStream.range(0, kinds.count()).filter(holdsKind).forEach(held::set);
        return ItemNames.name(items, row -> held.get(kinds.of(row)));
    }
}
