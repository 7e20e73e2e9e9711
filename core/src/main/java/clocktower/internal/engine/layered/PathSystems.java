package clocktower.internal.engine.layered;

import clocktower.common.Budget;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.PairMasks;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.LayerSpec;
import clocktower.internal.model.Instance;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.model.MemberTable;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Scope;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adamaszek's method (2013), for neighbours that must give as many different values as there are. Each value takes one
 * of the pairs that give it, the scarcest value first. The pairs form paths, of which only the ends matter, so systems
 * with the same ends merge. Where the values hold with the kinds upside down, so do a system and its image.
 */
public final class PathSystems implements LayeredJob {
    private static final int MOST_PLACES = 62;
    private static final int PROBES = 200;

    /** Merging leaves about this power of the tree, which Knuth's probes estimate. */
    private static final double MERGED = 0.8;

    /**
     * A state has seven bits for each kind: the other end of its path, which is itself while it stands alone; or that
     * it lies inside one. Where direction matters, {@link #LAST} marks the end of a longer path.
     */
    private static final int INSIDE = 63;

    private static final int LAST = 64;
    private static final int PER_WORD = 9;

    private final int n;
    private final boolean ring;
    private final boolean directed;
    private final boolean invertible;
    private final int width;

    /** By value, in the order of their turns: its pairs, each as {@code from * n + to}. */
    private final int[][] pairs;

    /** The kinds that may stand first and last on a line. */
    private final long firsts;

    private final long lasts;

    /** For a ring: how many of a cycle's turns bring an allowed item to the place with a rule. */
    private final int turns;

    /** @param ids by pair: its value, or -1 if it is forbidden */
    private PathSystems(int[] ids, int values, long[] allowed, boolean ring) {
        this.ring = ring;
        n = allowed.length;
        firsts = ring ? -1L >>> -n : allowed[0];
        lasts = ring ? firsts : allowed[n - 1];
        turns = Arrays.stream(allowed).mapToInt(Long::bitCount).min().orElseThrow();
        width = (n + PER_WORD - 1) / PER_WORD;
        directed = IntStream.range(0, n * n).anyMatch(pair -> ids[pair] != ids[pair % n * n + pair / n]);
        invertible = IntStream.range(0, n * n).allMatch(pair -> ids[pair] == ids[n * n - 1 - pair])
                && firsts == Long.reverse(firsts) >>> -n
                && lasts == Long.reverse(lasts) >>> -n;
        pairs = IntStream.range(0, values)
                .mapToObj(id -> IntStream.range(0, n * n)
                        .filter(pair -> ids[pair] == id && (directed || pair / n < pair % n))
                        .toArray())
                .sorted(Comparator.comparingInt(each -> each.length))
                .toArray(int[][]::new);
    }

    public static @Nullable Job plan(Model model, double ceiling, Budget budget) {
        Instance instance = model.instance;
        int n = instance.n;
        List<Constraint> others = model.constraints.stream()
                .filter(each -> each.conditions().isEmpty())
                .toList();
        MemberTable table = others.size() == 1 && n >= 3 && n <= MOST_PLACES && instance.kinds.count() == n
                ? others.get(0).distinct()
                : null;
        if (table == null
                || !table.function.footprint.scope.equals(Scope.every(2))
                || table.function.arity() != 2
                || table.function.footprint.readsPos()
                || table.values().size() != (instance.ring ? n : n - 1)) {
            return null;
        }
        PairMasks masks = PairMasks.of(
                instance,
                model.constraints.stream()
                        .filter(each -> !others.contains(each))
                        .toList());
        if (masks == null || !masks.onNeighboursOnly() || !isAlikeThroughout(masks, instance.ring)) {
            return null;
        }
        MemberPlaces member = table.function.layout().closing(1)[0];
        int[] ids = IntStream.range(0, n * n)
                .map(pair -> (masks.after(0, 1, pair / n) >> (pair % n) & 1) == 0
                        ? -1
                        : table.id(member, pair / n, pair % n))
                .toArray();
        return new PathSystems(ids, table.values().size(), masks.allowed, instance.ring);
    }

    /** Whether all neighbours have one relation, and only a line's ends or one place of a ring have rules. */
    private static boolean isAlikeThroughout(PairMasks masks, boolean ring) {
        int n = masks.allowed.length;
        for (int kind = 0; kind < n; kind++) {
            for (int other = 0; other < n; other++) {
                boolean follows = (masks.after(0, 1, kind) >> other & 1) != 0;
                if (((masks.after(0, n - 1, other) >> kind & 1) != 0) != (ring ? follows : kind != other)) {
                    return false;
                }
            }
            for (int place = 1; place < n - 1; place++) {
                if (masks.after(place, place + 1, kind) != masks.after(0, 1, kind)) {
                    return false;
                }
            }
        }
        return Arrays.stream(masks.allowed, ring ? 0 : 1, ring ? n : n - 1)
                        .filter(kinds -> kinds != masks.all)
                        .count()
                <= (ring ? 1 : 0);
    }

    @Override
    public double cost() {
        return 1e6 + 200 * Math.pow(Arrays.stream(nodes()).sum(), MERGED);
    }

    /** By length: the likely nodes of the tree. */
    private double[] nodes() {
        SplitMix64 random = new SplitMix64(1);
        Joining joining = new Joining();
        double[] nodes = new double[pairs.length];
        for (int probe = 0; probe < PROBES; probe++) {
            List<long[]> children = new ArrayList<>(List.of(joining.root()));
            double breadth = 1;
            for (int length = 0; length < pairs.length - 1 && !children.isEmpty(); length++) {
                long[] state = children.get(random.nextInt(children.size()));
                children.clear();
                joining.expand(length, state, 0, (child, words) -> children.add(child.clone()));
                breadth *= children.size();
                nodes[length + 1] += breadth / PROBES;
            }
        }
        return nodes;
    }

    @Override
    public LayerSpec layers() {
        return LayerSpec.paths(
                        new Joining().root(),
                        pairs.length,
                        () -> Arrays.stream(nodes())
                                .map(each -> Math.pow(each, MERGED))
                                .toArray(),
                        Joining::new)
                .times(BigInteger.valueOf(!ring ? 1 : directed ? turns : 2L * turns));
    }

    private final class Joining implements LayerSpec.Step {
        private final int[] ends = new int[n];
        private final int[] joined = new int[n];
        private final long[] state = new long[width];
        private final long[] image = new long[width];

        long[] root() {
            Arrays.setAll(joined, kind -> kind);
            return pack().clone();
        }

        @Override
        public void expand(int length, long[] words, int at, LayerSpec.Sink sink) {
            for (int kind = 0; kind < n; kind++) {
                ends[kind] = (int) (words[at + kind / PER_WORD] >>> (7 * (kind % PER_WORD))) & 127;
            }
            boolean last = length == pairs.length - 1;
            for (int pair : pairs[length]) {
                int from = pair / n;
                int to = pair % n;
                int start = ends[from] & INSIDE;
                int end = ends[to] & INSIDE;
                if (start == INSIDE
                        || end == INSIDE
                        || (start == to) != (ring && last)
                        || (directed && ((start != from && ends[from] < LAST) || ends[to] >= LAST))) {
                    continue;
                }
                if (last) {
                    long ways = ring
                            ? 1
                            : (firsts >> start & lasts >> end & 1)
                                    + (directed ? 0 : firsts >> end & lasts >> start & 1);
                    for (; ways > 0; ways--) {
                        state[0] = 1;
                        sink.accept(state, 1);
                    }
                    continue;
                }
                System.arraycopy(ends, 0, joined, 0, n);
                joined[from] = INSIDE;
                joined[to] = INSIDE;
                joined[start] = end;
                joined[end] = directed ? start | LAST : start;
                sink.accept(pack(), width);
            }
        }

        private long[] pack() {
            for (int word = 0, kind = 0; word < width; word++) {
                long plain = Long.MIN_VALUE;
                long inverted = Long.MIN_VALUE;
                for (int shift = 0; shift < 7 * PER_WORD && kind < n; shift += 7, kind++) {
                    int other = joined[n - 1 - kind];
                    plain |= (long) joined[kind] << shift;
                    inverted |=
                            (long) (other == INSIDE ? INSIDE : (other & LAST) | (n - 1 - (other & INSIDE))) << shift;
                }
                state[word] = plain;
                image[word] = inverted;
            }
            return invertible && Arrays.compare(image, state) < 0 ? image : state;
        }
    }
}
