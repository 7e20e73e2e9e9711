package clocktower.internal.structure;

import clocktower.internal.model.Kinds;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One relation between all neighbours, where an order holds any K of the items. The orders number {@code factor} times
 * the directed cycles of {@code length} arcs, which is at least four.
 *
 * @param throughHub whether only the cycles through vertex 0 count. It is a ring's pinned item, or stands for a line's ends
 */
public record PartialTour(NeighbourGraph graph, int length, boolean throughHub) {
    static @Nullable PartialTour of(BinaryRules rules) {
        Kinds kinds = rules.instance.kinds;
        int n = rules.instance.n;
        boolean fits = n > 3 && kinds.areSingle() && kinds.items().choice().column() == null;
        List<BitMatrix> links = fits ? NeighbourReader.links(rules) : null;
        if (links == null || !links.subList(0, n - 1).stream().allMatch(links.get(0)::hasSameEntries)) {
            return null;
        }
        List<BitSet> standing = Stream.generate(BitSet::new).limit(n).toList();
        for (int kind = 0; kind < kinds.count(); kind++) {
            int own = kind;
            rules.places[kind].stream().forEach(place -> standing.get(place).set(own));
        }
        BitMatrix closing = links.get(n - 1);
        if (closing.hasSameEntries(links.get(0))) {
            return ofRing(closing, standing);
        }
        return closing.ones() == kinds.count() * (kinds.count() - 1) ? ofLine(links.get(0), standing) : null;
    }

    /** All places must take the same items, or one of them just one of those. */
    private static @Nullable PartialTour ofRing(BitMatrix follows, List<BitSet> standing) {
        int n = standing.size();
        BitSet usual = standing.get(standing.get(0).equals(standing.get(1)) ? 0 : 2);
        List<BitSet> others =
                standing.stream().filter(each -> !each.equals(usual)).toList();
        boolean pinned = !others.isEmpty();
        if (others.size() > 1 || (pinned && others.get(0).cardinality() != 1)) {
            return null;
        }
        int[] kept = IntStream.concat(others.stream().flatMapToInt(BitSet::stream), usual.stream())
                .distinct()
                .toArray();
        return new PartialTour(
                new NeighbourGraph(follows.minor(kept, kept), BigInteger.valueOf(pinned ? 1 : n)), n, pinned);
    }

    /** The inner places must all take the same items, and the ends some of those. */
    private static @Nullable PartialTour ofLine(BitMatrix follows, List<BitSet> standing) {
        int n = standing.size();
        BitSet inner = standing.get(1);
        BitSet firsts = standing.get(0);
        BitSet lasts = standing.get(n - 1);
        if (!standing.subList(1, n - 1).stream().allMatch(inner::equals)
                || !IntStream.concat(firsts.stream(), lasts.stream()).allMatch(inner::get)) {
            return null;
        }
        int[] kept = inner.stream().toArray();
        BitMatrix arcs = new BitMatrix(
                kept.length + 1,
                (u, v) -> u != v
                        && (u == 0
                                ? firsts.get(kept[v - 1])
                                : v == 0 ? lasts.get(kept[u - 1]) : follows.has(kept[u - 1], kept[v - 1])));
        return new PartialTour(new NeighbourGraph(arcs, BigInteger.ONE), n + 1, true);
    }
}
