package clocktower.internal.task.explain;

import clocktower.common.Budget;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Instance;
import clocktower.internal.model.ItemNames;
import clocktower.internal.model.Kinds;
import clocktower.internal.semantics.Orders;
import clocktower.problem.Items;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Counting arguments from Hall's theorem. An order pairs each item with a place, and with the item that follows it. If
 * the rules allow no such pairing, then some items have too few partners between them.
 */
public final class HallArgument {
    /** The most pairs of a kind and an item that are looked at. */
    private static final long MOST_PAIRS = 4_000_000;

    private final Items items;
    private final int n;
    private final Kinds kinds;
    private final Budget budget;

    /** By item: its row. */
    private final int[] rows;

    private HallArgument(Instance instance) {
        items = instance.problem.items();
        kinds = instance.kinds;
        budget = instance.evaluator.budget();
        rows = Orders.sorted(items);
        n = rows.length;
    }

    /** Why the model has no order, or null if no such argument was found. */
    public static @Nullable String reason(Model model) {
        Instance instance = model.instance;
        if ((long) instance.problem.items().size() * instance.kinds.count() > MOST_PAIRS) {
            return null;
        } else if (!instance.placesAll()) {
            return ShortageArgument.reason(model);
        }
        HallArgument argument = new HallArgument(instance);
        BitSet[] places = model.allowedPlaces();
        String reason = places == null ? null : argument.ofPlaces(places);
        BitSet[] followers = reason != null || instance.n < 2 ? null : model.followers();
        return followers == null ? reason : argument.ofFollowers(followers, instance.ring);
    }

    private @Nullable String ofPlaces(BitSet[] places) {
        BitSet crowd = crowd(places, 0);
        if (crowd == null) {
            return null;
        }
        BitSet room = partners(crowd, places);
        if (2 * crowd.cardinality() <= n) {
            return name(crowd) + " can stand in "
                    + (room.isEmpty()
                            ? "no place"
                            : "only " + room.cardinality() + (room.cardinality() == 1 ? " place" : " places"));
        }
        // The same shortage is shorter to tell from the other side.
        room.flip(0, n);
        crowd.flip(0, n);
        return (crowd.isEmpty() ? "no item" : "only " + name(crowd)) + " can stand at "
                + (room.cardinality() == 1 ? "place " : "the " + room.cardinality() + " places ")
                + ItemNames.few(room.stream()
                        .mapToObj(place -> String.valueOf(place + 1))
                        .toList());
    }

    private @Nullable String ofFollowers(BitSet[] followingKinds, boolean ring) {
        BitSet[] followers = new BitSet[kinds.count()];
        for (int kind = 0; kind < followers.length; kind++) {
            followers[kind] = new BitSet();
            for (int item = 0; item < n; item++) {
                followers[kind].set(item, followingKinds[kind].get(kinds.of(rows[item])));
            }
        }
        BitSet crowd = crowd(followers, ring ? 0 : 1);
        if (crowd == null) {
            BitSet island = island(followers);
            return island.cardinality() < n ? "no other item can stand next to " + name(island) : null;
        }
        BitSet partners = partners(crowd, followers);
        return partners.isEmpty()
                ? "no item can follow " + name(crowd)
                : name(crowd) + " need " + (crowd.cardinality() - (ring ? 0 : 1)) + " to follow them; only "
                        + name(partners) + " can";
    }

    /** The items that a chain of possible neighbours joins to the first. */
    private BitSet island(BitSet[] followers) {
        BitSet island = new BitSet();
        island.set(0);
        for (int before = 0; before < island.cardinality(); ) {
            before = island.cardinality();
            for (int item = 0; item < n; item++) {
                BitSet next = followers[kinds.of(rows[item])];
                if (island.get(item) || next.intersects(island)) {
                    island.set(item);
                    island.or(next);
                }
            }
        }
        return island;
    }

    /** Whole kinds of items that outnumber their partners by more than {@code spare}, or null if there are none. */
    private @Nullable BitSet crowd(BitSet[] partnersOfKind, int spare) {
        BipartiteMatching matching = new BipartiteMatching(n, item -> partnersOfKind[kinds.of(rows[item])]);
        int unmatched = 0;
        for (int item = 0; item < n && unmatched <= spare; item++) {
            budget.check();
            unmatched += matching.add(item) ? 0 : 1;
        }
        BitSet crowdedKinds = new BitSet();
        matching.stuck().stream().forEach(item -> crowdedKinds.set(kinds.of(rows[item])));
        BitSet crowd = new BitSet();
        for (int item = 0; item < n; item++) {
            crowd.set(item, crowdedKinds.get(kinds.of(rows[item])));
        }
        return unmatched > spare ? crowd : null;
    }

    private BitSet partners(BitSet crowd, BitSet[] partnersOfKind) {
        BitSet partners = new BitSet();
        crowd.stream().forEach(item -> partners.or(partnersOfKind[kinds.of(rows[item])]));
        return partners;
    }

    private String name(BitSet someItems) {
        BitSet someRows = new BitSet();
        someItems.stream().forEach(item -> someRows.set(rows[item]));
        return ItemNames.name(items, someRows::get);
    }
}
