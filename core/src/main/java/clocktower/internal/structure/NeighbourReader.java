package clocktower.internal.structure;

import clocktower.internal.model.Kinds;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link NeighbourGraph} of some rules. It cuts a ring open at one item, and takes pinned items off the ends,
 * until a line is left whose inner places are all alike.
 */
final class NeighbourReader {
    private static final int FEWEST_LEFT = 3;

    private final BitMatrix follows;
    private final BitMatrix precedes;
    /** By kind: its items that are still in the line. */
    private final int[] left;
    /** For each place still in the line: the kinds that may stand there. */
    private final List<BitSet> line = new ArrayList<>();

    private BigInteger factor = BigInteger.ONE;

    private NeighbourReader(BinaryRules rules, BitMatrix follows, int firstPlace) {
        this.follows = follows;
        precedes = follows.transposed();
        left = IntStream.range(0, follows.size())
                .map(rules.instance.kinds::size)
                .toArray();
        int n = rules.instance.n;
        for (int i = 0; i < n; i++) {
            BitSet kinds = new BitSet();
            for (int kind = 0; kind < left.length; kind++) {
                kinds.set(kind, rules.places[kind].get((firstPlace + i) % n));
            }
            line.add(kinds);
        }
    }

    static @Nullable NeighbourGraph read(BinaryRules rules) {
        int n = rules.instance.n;
        List<BitMatrix> links = n <= FEWEST_LEFT ? null : links(rules);
        if (links == null) {
            return null;
        }
        BitMatrix anything = relation(rules.instance.kinds, List.of(), List.of());
        int[] open = IntStream.range(0, n)
                .filter(place -> links.get(place).hasSameEntries(anything))
                .toArray();
        int first = open.length == 0 ? 0 : (open[0] + 1) % n;
        BitMatrix follows = links.get(first);
        if (open.length > 1 || links.stream().filter(follows::hasSameEntries).count() < n - open.length) {
            return null;
        }
        NeighbourReader reader = new NeighbourReader(rules, follows, first);
        return (open.length == 1 || reader.cutRing()) && reader.freeInnerPlaces() ? reader.graph() : null;
    }

    /** By place: which kinds may stand there and at the next place, round a ring. Null if other places are tied. */
    static @Nullable List<BitMatrix> links(BinaryRules rules) {
        int n = rules.instance.n;
        List<BinaryRules.Tie> ties = rules.ties(
                (first, second, firstKinds, secondKinds) -> (first + 1) % n == second || (second + 1) % n == first);
        if (ties == null || ties.isEmpty()) {
            return null;
        }
        // Two lists for each link: the bans that read it forwards, and those that read it backwards.
        List<List<BinaryRules.Ban>> bans = Stream.<List<BinaryRules.Ban>>generate(ArrayList::new)
                .limit(2L * n)
                .toList();
        for (BinaryRules.Tie tie : ties) {
            if ((tie.first() + 1) % n == tie.second()) {
                bans.get(2 * tie.first()).add(tie.ban());
            } else if ((tie.second() + 1) % n == tie.first()) {
                bans.get(2 * tie.second() + 1).add(tie.ban());
            } else {
                return null;
            }
        }
        Map<List<List<BinaryRules.Ban>>, BitMatrix> known = new HashMap<>();
        List<BitMatrix> links = new ArrayList<>();
        for (int place = 0; place < n; place++) {
            rules.instance.evaluator.budget().check();
            links.add(known.computeIfAbsent(
                    bans.subList(2 * place, 2 * place + 2),
                    both -> relation(rules.instance.kinds, both.get(0), both.get(1))));
        }
        return links;
    }

    private static BitMatrix relation(Kinds kinds, List<BinaryRules.Ban> forwards, List<BinaryRules.Ban> backwards) {
        return new BitMatrix(
                kinds.count(),
                (a, b) -> (a != b || kinds.size(a) > 1) && allow(forwards, a, b) && allow(backwards, b, a));
    }

    private static boolean allow(List<BinaryRules.Ban> bans, int first, int second) {
        for (BinaryRules.Ban ban : bans) {
            if (ban.forbids(first, second)) {
                return false;
            }
        }
        return true;
    }

    /** Makes one item the hub. False if rules on several places leave none of them to one kind. */
    private boolean cutRing() {
        int[] ruled = IntStream.range(0, line.size())
                .filter(place -> line.get(place).cardinality() < left.length)
                .toArray();
        int place = Arrays.stream(ruled)
                .filter(each -> line.get(each).cardinality() == 1)
                .findFirst()
                .orElse(ruled.length == 1 ? ruled[0] : 0);
        BitSet allowed = line.get(place);
        if (ruled.length > 1 && allowed.cardinality() != 1) {
            return false;
        }
        // Each cycle can be turned so as to bring any allowed item to that place.
        factor = BigInteger.valueOf(allowed.stream().map(kind -> left[kind]).sum());
        int hub = ruled.length > 1 ? allowed.nextSetBit(0) : rarestKind();
        left[hub]--;
        Collections.rotate(line, -place);
        line.remove(0);
        line.get(0).and(follows.row(hub));
        line.get(line.size() - 1).and(precedes.row(hub));
        return true;
    }

    private int rarestKind() {
        return IntStream.range(0, left.length)
                .boxed()
                .min(Comparator.<Integer>comparingInt(kind -> left[kind])
                        .thenComparingInt(kind -> -follows.degree(kind)))
                .orElseThrow();
    }

    /** Whether the rules on inner places can be dropped, if need be once the pinned ends are taken off. */
    private boolean freeInnerPlaces() {
        if (innerRulesAreImplied()) {
            return true;
        }
        takePinnedFirsts(follows);
        Collections.reverse(line);
        takePinnedFirsts(precedes);
        Collections.reverse(line);
        return innerRulesAreImplied();
    }

    private void takePinnedFirsts(BitMatrix next) {
        while (line.size() > FEWEST_LEFT && present(line.get(0)).cardinality() == 1) {
            int kind = present(line.remove(0)).nextSetBit(0);
            factor = factor.multiply(BigInteger.valueOf(left[kind]--));
            line.get(0).and(next.row(kind));
        }
    }

    /** Whether no walk from end to end could bring a kind to an inner place that bars it. */
    private boolean innerRulesAreImplied() {
        int last = line.size() - 1;
        BitSet all = new BitSet();
        all.set(0, left.length);
        int kinds = present(all).cardinality();
        if (line.subList(1, last).stream().allMatch(place -> present(place).cardinality() == kinds)) {
            return true;
        }
        List<BitSet> forwards = walk(line.get(0), follows);
        List<BitSet> backwards = walk(line.get(last), precedes);
        for (int place = 1; place < last; place++) {
            BitSet barred = forwards.get(place);
            barred.and(backwards.get(last - place));
            barred.andNot(line.get(place));
            if (!barred.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** By number of steps: the kinds that a walk can reach. */
    private List<BitSet> walk(BitSet starts, BitMatrix next) {
        BitSet[] rows = IntStream.range(0, left.length).mapToObj(next::row).toArray(BitSet[]::new);
        List<BitSet> reached = new ArrayList<>(List.of(present(starts)));
        while (reached.size() < line.size()) {
            BitSet further = new BitSet();
            reached.get(reached.size() - 1).stream().forEach(kind -> further.or(rows[kind]));
            reached.add(present(further));
        }
        return reached;
    }

    private BitSet present(BitSet kinds) {
        BitSet present = new BitSet();
        for (int kind = 0; kind < left.length; kind++) {
            present.set(kind, left[kind] > 0 && kinds.get(kind));
        }
        return present;
    }

    private NeighbourGraph graph() {
        int[] kindOf = IntStream.range(0, left.length)
                .flatMap(kind -> IntStream.range(0, left[kind]).map(item -> kind))
                .toArray();
        BitSet firsts = line.get(0);
        BitSet lasts = line.get(line.size() - 1);
        BitMatrix arcs = new BitMatrix(kindOf.length + 1, (u, v) -> {
            if (u == v) {
                return false;
            }
            return u == 0
                    ? firsts.get(kindOf[v - 1])
                    : v == 0 ? lasts.get(kindOf[u - 1]) : follows.has(kindOf[u - 1], kindOf[v - 1]);
        });
        return new NeighbourGraph(arcs, factor);
    }
}
