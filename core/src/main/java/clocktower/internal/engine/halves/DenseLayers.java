package clocktower.internal.engine.halves;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Reduction;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bellman's, Held's and Karp's dynamic programme, for rules on places and neighbours. A state is a multiset of merged
 * kinds and the last of them, and is ranked, so no key is stored. Layers grow from both ends and meet in the middle.
 */
public final class DenseLayers implements Job {
    /** A count is limbs of so many bits, which leaves room to add up one for each kind. */
    private static final int LIMB = 56;

    private static final double MOST_CELLS = 2e9;

    private final Chain chain;

    /** The kinds that may stand first, if the last place depends on that; else just -1. */
    private final int[] firsts;

    /** The ways to fill so many places: by high code, then by low rank, last kind and limb. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Ways(int length, int lasts, int limbs, long[][] rows) {}

    private DenseLayers(Chain chain) {
        this.chain = chain;
        firsts = chain.closed
                ? IntStream.range(0, chain.sizes.length)
                        .filter(kind -> (chain.allowed[0] >> kind & 1) != 0)
                        .toArray()
                : new int[] {-1};
    }

    public static @Nullable Job plan(Model model, double ceiling, Budget budget) {
        Chain read = Chain.of(model.instance, model.constraints);
        if (read == null) {
            return null;
        }
        Chain merged = read.merged();
        DenseLayers job = new DenseLayers(model.instance.ring && model.turnsFreely() ? merged.pinned() : merged);
        if (job.firsts.length == 0) {
            return null;
        }
        // Three layers are held: one half's last, and two of the other.
        double cells = job.cells((job.places() + 1) / 2 + 1) + 2 * job.cells((job.places() + 1) / 2);
        return cells < MOST_CELLS && 8 * cells <= Math.max(budget.memory(), 1 << 20) ? job : null;
    }

    private int places() {
        return chain.closed ? chain.n - 1 : chain.n;
    }

    private int[] sizes(int first) {
        return IntStream.range(0, chain.sizes.length)
                .map(kind -> chain.sizes[kind] - (kind == first ? 1 : 0))
                .toArray();
    }

    private double cells(int length) {
        return Chain.multisets(sizes(firsts[0]))[length] * Math.min(length, chain.sizes.length) * limbs(length);
    }

    private int limbs(int length) {
        double bits = IntStream.rangeClosed(1, length)
                .mapToDouble(place -> Math.log(place) / Math.log(2))
                .sum();
        return 1 + (int) ((1 + Math.min(bits, length * Math.log(chain.sizes.length) / Math.log(2))) / LIMB);
    }

    @Override
    public double cost() {
        return 1e6
                + 25.0
                        * firsts.length
                        * IntStream.rangeClosed(1, places() / 2 + 1)
                                .mapToDouble(this::cells)
                                .sum();
    }

    @Override
    public int parts() {
        return firsts.length;
    }

    @Override
    public boolean isThreaded(int part) {
        return true;
    }

    @Override
    public Reduction reduction() {
        return chain.reduction;
    }

    @Override
    public BigInteger share(int part, Budget budget) {
        return share(part, Snapshots.NONE, budget);
    }

    @Override
    public BigInteger share(int part, Snapshots snapshots, Budget budget) {
        int first = firsts[part];
        int n = chain.n;
        int start = n - places();
        int kinds = chain.sizes.length;
        MultisetRanks ranks = new MultisetRanks(sizes(first));
        int ahead = places() / 2;
        int behind = places() - ahead;
        // From each end, by step and the kind placed: the kinds that may have come last. The first step has none.
        long[][] forward = new long[behind][];
        long[][] backward = new long[behind][];
        long opening = first < 0 ? -1 : chain.next[0][first];
        long closing = first < 0 ? -1 : chain.before(n - 1)[first];
        for (int step = 0; step < behind; step++) {
            forward[step] =
                    sources(step == 0 ? null : chain.before(start + step - 1), step == 0 ? opening : -1, start + step);
            backward[step] =
                    sources(step == 0 ? null : chain.next[n - 1 - step], step == 0 ? closing : -1, n - 1 - step);
        }
        boolean alike = Arrays.deepEquals(forward, backward);
        Iterator<long[]> saved = snapshots.saved();
        Ways left = read(saved, ranks);
        Ways right = read(saved, ranks);
        double[] upTo = new double[behind + 1];
        Arrays.setAll(upTo, length -> length == 0 ? 0 : upTo[length - 1] + cells(length));
        double work = (alike ? 0 : upTo[ahead]) + upTo[behind] + cells(behind);
        while (right.length < behind) {
            if (left.length < ahead) {
                left = grow(left, forward[left.length], ranks, budget);
            } else {
                right = alike && right.length == 0 ? left : right;
                right = right.length < behind ? grow(right, backward[right.length], ranks, budget) : right;
            }
            double shared = alike && right.length > 0 ? upTo[ahead] : 0;
            budget.report((upTo[left.length] + upTo[right.length] - shared) / work);
            offer(alike && right.length == left.length ? List.of(left) : List.of(left, right), snapshots);
        }
        return join(left, right, Arrays.copyOf(chain.before(start + ahead - 1), kinds), ranks, budget);
    }

    /** A half is a block of its measures, and then one for each row. */
    private static void offer(List<Ways> halves, Snapshots snapshots) {
        long bytes = halves.stream()
                .flatMap(half -> Arrays.stream(half.rows))
                .mapToLong(row -> 8L * row.length)
                .sum();
        snapshots.offer(bytes, out -> {
            for (Ways half : halves) {
                out.accept(new long[] {half.length, half.lasts, half.limbs});
                Arrays.stream(half.rows).forEach(out);
            }
        });
    }

    /** The next half of a snapshot, or else the one of no places. */
    private static Ways read(Iterator<long[]> saved, MultisetRanks ranks) {
        long[][] rows = new long[ranks.high.size.length][0];
        if (!saved.hasNext()) {
            rows[0] = new long[] {1};
            return new Ways(0, 1, 1, rows);
        }
        long[] measures = saved.next();
        Arrays.setAll(rows, high -> saved.next());
        return new Ways((int) measures[0], (int) measures[1], (int) measures[2], rows);
    }

    private long[] sources(long @Nullable [] neighbours, long open, int place) {
        long[] sources = new long[chain.sizes.length];
        Arrays.setAll(
                sources,
                kind -> ((open & chain.allowed[place]) >> kind & 1) == 0
                        ? 0
                        : neighbours == null ? 1 : neighbours[kind]);
        return sources;
    }

    /** Each new cell has one multiset before it, so threads never write the same one. */
    private Ways grow(Ways from, long[] sources, MultisetRanks ranks, Budget budget) {
        int length = from.length + 1;
        Ways to = new Ways(length, Math.min(length, sources.length), limbs(length), new long[from.rows.length][]);
        eachHigh(
                ranks, budget, high -> to.rows[high] = new long[ranks.lows(high, length).length * to.lasts * to.limbs]);
        eachHigh(ranks, budget, high -> {
            long[] byKind = new long[64 * to.limbs];
            int[] lows = ranks.lows(high, from.length);
            for (int rank = 0; rank < lows.length; rank++) {
                int low = lows[rank];
                long present = ranks.low.present[low] | ranks.high.present[high];
                long reached = unpack(from, high, rank, from.length == 0 ? 1 : present, byKind);
                for (long open = reached == 0 ? 0 : ranks.low.lacking[low] | ranks.high.lacking[high];
                        open != 0;
                        open &= open - 1) {
                    int kind = Long.numberOfTrailingZeros(open);
                    boolean isLow = kind < ranks.cut;
                    int cell = (isLow ? ranks.lowRank[low + ranks.step[kind]] : rank) * to.lasts
                            + Long.bitCount(present & ((1L << kind) - 1));
                    add(
                            byKind,
                            reached & sources[kind],
                            to.rows[isLow ? high : high + ranks.step[kind]],
                            cell * to.limbs,
                            to.limbs);
                }
            }
        });
        return to;
    }

    /** Spreads a multiset's counts out by limb and last kind, and gives the kinds whose count is not 0. */
    private static long unpack(Ways ways, int high, int rank, long present, long[] byKind) {
        long[] row = ways.rows[high];
        long reached = 0;
        int at = rank * ways.lasts * ways.limbs;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            int kind = Long.numberOfTrailingZeros(rest);
            long any = 0;
            for (int limb = 0; limb < ways.limbs; limb++) {
                any |= row[at];
                byKind[64 * limb + kind] = row[at++];
            }
            reached |= (-any >>> 63) << kind;
        }
        return reached;
    }

    private static void add(long[] byKind, long kinds, long[] into, int at, int limbs) {
        long sum = 0;
        for (int limb = 0; limb < limbs; limb++) {
            for (long rest = kinds; rest != 0; rest &= rest - 1) {
                sum += byKind[64 * limb + Long.numberOfTrailingZeros(rest)];
            }
            into[at + limb] = sum & ((1L << LIMB) - 1);
            sum >>>= LIMB;
        }
    }

    /** Pairs each multiset with its complement. */
    private static BigInteger join(Ways left, Ways right, long[] before, MultisetRanks ranks, Budget budget) {
        BigInteger[] sums = new BigInteger[left.rows.length];
        eachHigh(ranks, budget, high -> {
            int limbs = left.limbs + 1;
            long[] ends = new long[64 * limbs];
            long[] starts = new long[64 * right.limbs];
            long[] fitting = new long[limbs];
            // In base 2^28, so that a product of two digits fits.
            long[] digits = new long[2 * (limbs + right.limbs) + 2];
            int[] lows = ranks.lows(high, left.length);
            for (int rank = 0; rank < lows.length; rank++) {
                int low = lows[rank];
                long reached = unpack(left, high, rank, ranks.low.present[low] | ranks.high.present[high], ends);
                long open = reached == 0
                        ? 0
                        : unpack(
                                right,
                                left.rows.length - 1 - high,
                                ranks.lowRank[ranks.lowRank.length - 1 - low],
                                ranks.low.lacking[low] | ranks.high.lacking[high],
                                starts);
                for (; open != 0; open &= open - 1) {
                    int kind = Long.numberOfTrailingZeros(open);
                    // No multiset has more orders than its limbs hold, whatever comes last.
                    add(ends, reached & before[kind], fitting, 0, left.limbs);
                    for (int i = 0; i < left.limbs; i++) {
                        for (int j = 0; j < right.limbs; j++) {
                            multiply(fitting[i], starts[64 * j + kind], digits, 2 * (i + j));
                        }
                    }
                }
                for (int i = 0; i < digits.length - 1; i++) {
                    digits[i + 1] += digits[i] >>> (LIMB / 2);
                    digits[i] &= (1L << (LIMB / 2)) - 1;
                }
            }
            BigInteger sum = BigInteger.ZERO;
            for (int i = digits.length - 1; i >= 0; i--) {
                sum = sum.shiftLeft(LIMB / 2).add(BigInteger.valueOf(digits[i]));
            }
            sums[high] = sum;
        });
        return Arrays.stream(sums).reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static void multiply(long x, long y, long[] digits, int at) {
        int half = LIMB / 2;
        long mask = (1L << half) - 1;
        long bottom = (x & mask) * (y & mask);
        long middle = (x & mask) * (y >>> half) + (x >>> half) * (y & mask) + (bottom >>> half);
        long top = (x >>> half) * (y >>> half) + (middle >>> half);
        digits[at] += bottom & mask;
        digits[at + 1] += middle & mask;
        digits[at + 2] += top & mask;
        digits[at + 3] += top >>> half;
    }

    private static void eachHigh(MultisetRanks ranks, Budget budget, IntConsumer work) {
        int codes = ranks.high.size.length;
        AtomicInteger taken = new AtomicInteger();
        budget.inParallel(codes / 64, limits -> {
            for (int high = taken.getAndIncrement(); high < codes; high = taken.getAndIncrement()) {
                limits.check();
                work.accept(high);
            }
        });
    }
}
