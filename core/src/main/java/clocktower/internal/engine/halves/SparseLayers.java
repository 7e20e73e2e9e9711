package clocktower.internal.engine.halves;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.Reduction;
import clocktower.internal.util.SplitMix64;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic programming for rules on three neighbours. A state is a multiset of items and the last two of them. Only the
 * states that the rules and bounds let through are kept, and layers grow from both ends and meet in the middle. Each
 * {@linkplain Halves head} is a part.
 */
public final class SparseLayers implements Job {
    /** Its tables and trials would be a noticeable share of any quicker count. */
    private static final double LEAST_CEILING = 3e8;

    private static final double NANOS_PER_CODE = 5_000;
    private static final double NANOS_PER_STATE = 200;
    private static final int MOST_TRIED = 64;
    private static final int LEAST_TRIALS = 16;
    private static final int SETS_PER_JOIN = 4096;

    private final Halves halves;
    private final int[] heads;
    private final double cost;

    private SparseLayers(Halves halves, int[] heads, double cost) {
        this.halves = halves;
        this.heads = heads;
        this.cost = cost;
    }

    public static @Nullable Job plan(Model model, double ceiling, Budget budget) {
        int n = model.instance.n;
        Triples triples = n < 6 || n > ItemBits.MOST || ceiling < LEAST_CEILING
                ? null
                : Triples.of(model, ceiling / NANOS_PER_CODE);
        Halves halves = triples == null ? null : new Halves(model, triples);
        return halves == null || !halves.countsFit() ? null : tried(halves, budget.withThreads(1));
    }

    /** Estimates the layers of some heads, and leaves out those that it shows to be dead. */
    private static @Nullable Job tried(Halves halves, Budget budget) {
        int stride = 1 + halves.heads.length / MOST_TRIED;
        int trials = 1 + LEAST_TRIALS / (halves.heads.length + 1);
        SplitMix64 random = new SplitMix64(0);
        IntStream.Builder alive = IntStream.builder();
        double states = 0;
        double bytes = 0;
        for (int index = 0; index < halves.heads.length; index++) {
            int head = halves.heads[index];
            boolean dies = false;
            for (int trial = 0; trial < trials && index % stride == 0 && !dies; trial++) {
                HalfSize back = HalfSize.of(halves.backward(head), halves.behind, random, budget);
                HalfSize front = back.dies() ? back : HalfSize.of(halves.forward(head), halves.ahead, random, budget);
                dies = front.dies();
                double share = dies ? 0 : (double) stride / trials;
                states += share * (front.states() + (halves.alike ? 0 : back.states()));
                bytes += share * (3 * front.bytes() + (halves.alike ? 0 : back.bytes()));
            }
            if (!dies) {
                alive.add(head);
            }
        }
        int[] heads = alive.build().toArray();
        if (heads.length == 0) {
            return Jobs.ZERO;
        }
        // One trial says little of one head, so the largest is taken to be a few times the mean.
        return bytes * Math.min(1, 3.0 / heads.length) > Math.max(budget.memory(), 1 << 20)
                ? null
                : new SparseLayers(halves, heads, 1e6 + NANOS_PER_STATE * states);
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public boolean refinesSearch() {
        return true;
    }

    @Override
    public int parts() {
        return heads.length;
    }

    @Override
    public boolean isThreaded(int part) {
        return true;
    }

    @Override
    public Reduction reduction() {
        return halves.reduction;
    }

    @Override
    public BigInteger share(int part, Budget budget) {
        return share(part, Snapshots.NONE, budget);
    }

    @Override
    public BigInteger share(int part, Snapshots snapshots, Budget budget) {
        int head = heads[part];
        Half left = halves.forward(head);
        Half right = halves.backward(head);
        LongPredicate leavesLast = halves.leavingLast(head);
        long memory = Math.max(budget.memory(), 1 << 20);
        SetLayer behind = right.layer();
        List<Half> growing = halves.alike ? List.of(left) : List.of(left, right);
        Iterator<long[]> saved = snapshots.saved();
        if (saved.hasNext()) {
            growing.forEach(half -> half.read(saved, memory, budget));
            behind = (halves.alike ? left : right).layer();
        }
        while (left.steps() < halves.ahead && left.layer().size > 0 && behind.size > 0) {
            // The half that is finished last needs only the sets that the other can meet.
            boolean meets = left.steps() == halves.behind;
            left.grow(
                    meets ? halves.meeting(head, behind) : leavesLast,
                    memory - left.layer().bytes() - (halves.alike ? 0 : behind.bytes()),
                    budget);
            if (left.steps() <= halves.behind) {
                if (!halves.alike) {
                    boolean last = left.steps() == halves.ahead;
                    right.grow(
                            last ? halves.meeting(head, left.layer()) : set -> true,
                            memory - left.layer().bytes() - behind.bytes(),
                            budget);
                }
                behind = (halves.alike ? left : right).layer();
                snapshots.offer(
                        growing.stream().mapToLong(half -> half.layer().bytes()).sum(),
                        out -> growing.forEach(half -> half.write(out)));
            }
            // Layers about double at each step.
            budget.report(Math.scalb(0.9, left.steps() - halves.ahead));
        }
        return left.steps() < halves.ahead ? BigInteger.ZERO : join(head, left.layer(), behind, budget);
    }

    private BigInteger join(int head, SetLayer left, SetLayer right, Budget budget) {
        BigInteger[] sums = new BigInteger[1 + left.size / SETS_PER_JOIN];
        AtomicInteger taken = new AtomicInteger();
        budget.inParallel(sums.length, shared -> {
            for (int next = taken.getAndIncrement(); next < sums.length; next = taken.getAndIncrement()) {
                shared.check();
                int from = next * SETS_PER_JOIN;
                sums[next] = halves.join(head, left, from, Math.min(left.size, from + SETS_PER_JOIN), right);
            }
        });
        return Arrays.stream(sums).reduce(BigInteger.ZERO, BigInteger::add);
    }
}
