package clocktower.internal.semantics;

import clocktower.internal.util.PortableMath;
import clocktower.problem.Items;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The orders that a {@link Choice} of the items allows, before any rule. Immutable. */
public final class Selections {
    private final Items items;
    private final int[][] pools;

    /** For one pool in which some row has copies, by their number: the chance of taking at most so many. Else empty. */
    private final Map<Integer, double[]> chances;

    public Selections(Items items) {
        this.items = items;
        pools = items.choice().pools();
        boolean uneven =
                pools.length == 1 && items.places() > 1 && items.size() > Math.max(items.places(), pools[0].length);
        chances = uneven ? tilted() : Map.of();
    }

    /** Each order that prints differently is equally likely. */
    public int[] draw(RandomGenerator random) {
        int[] order = new int[items.places()];
        if (order.length == items.size()) {
            order = Orders.sorted(items);
        } else if (!chances.isEmpty()) {
            while (!drawCopies(order, random)) {
                // About one try in the root of 6 K succeeds.
            }
        } else if (pools.length == 1 && order.length > 1) {
            int[] rows = pools[0].clone();
            for (int place = 0; place < order.length; place++) {
                Orders.swap(rows, place, place + random.nextInt(rows.length - place));
                order[place] = rows[place];
            }
        } else {
            for (int pool = 0, place = 0; pool < pools.length; pool++) {
                int quota = items.choice().quotas().get(pool);
                Arrays.fill(order, place, place + quota, pools[pool][random.nextInt(pools[pool].length)]);
                place += quota;
            }
        }
        Orders.shuffle(order, random);
        return order;
    }

    /**
     * Taking c, d, ... copies of the rows gives K! / (c! d! ...) orders. Independent Poisson numbers, cut off at the
     * copies, have just those odds once their sum is K, whatever their rate: a Boltzmann sampler.
     */
    private boolean drawCopies(int[] order, RandomGenerator random) {
        int place = 0;
        for (int row = 0; row < pools[0].length; row++) {
            double[] atMost = Objects.requireNonNull(chances.get(items.copies(row)));
            double share = (double) (random.nextLong() >>> 11) * 0x1p-53;
            for (int taken = 0; taken < atMost.length - 1 && share >= atMost[taken]; taken++) {
                if (place == order.length) {
                    return false;
                }
                order[place++] = row;
            }
        }
        return place == order.length;
    }

    /** Bisects for the rate at which the expected sum is K. */
    private Map<Integer, double[]> tilted() {
        Map<Integer, double[]> tables = new HashMap<>();
        double low = -30;
        double high = 30;
        for (int step = 0; step < 24; step++) {
            double logRate = (low + high) / 2;
            tables.clear();
            double expected = 0;
            for (int row : pools[0]) {
                for (double atMost : tables.computeIfAbsent(items.copies(row), copies -> poisson(logRate, copies))) {
                    expected += 1 - atMost;
                }
            }
            low = expected < items.places() ? logRate : low;
            high = expected < items.places() ? high : logRate;
        }
        return tables;
    }

    private static double[] poisson(double logRate, int most) {
        double[] table = new double[most + 1];
        for (int taken = 1; taken <= most; taken++) {
            table[taken] = table[taken - 1] + logRate - PortableMath.log(taken);
        }
        double peak = Arrays.stream(table).max().orElseThrow();
        for (int taken = 0; taken <= most; taken++) {
            table[taken] = PortableMath.exp(table[taken] - peak) + (taken == 0 ? 0 : table[taken - 1]);
        }
        double sum = table[most];
        return Arrays.stream(table).map(weight -> weight / sum).toArray();
    }

    /** There are no more orders than this. */
    double most() {
        double orders = 1;
        for (int place = 0; place < items.places(); place++) {
            orders *= Math.min(items.rows().size(), items.size() - place);
        }
        return orders;
    }

    /** Whether some order is wanted. They are shown in dictionary sequence, in one array. For short orders only. */
    public boolean any(Predicate<int[]> wanted) {
        int[] left = IntStream.range(0, items.rows().size()).map(items::copies).toArray();
        int[] room = items.choice().quotas().stream().mapToInt(quota -> quota).toArray();
        return any(new int[items.places()], 0, left, room, wanted);
    }

    private boolean any(int[] order, int place, int[] left, int[] room, Predicate<int[]> wanted) {
        boolean found = place == order.length && wanted.test(order);
        for (int row = 0; row < left.length && place < order.length && !found; row++) {
            int pool = items.choice().poolOfRow().get(row);
            if (left[row] > 0 && room[pool] > 0) {
                order[place] = row;
                left[row]--;
                room[pool]--;
                found = any(order, place + 1, left, room, wanted);
                left[row]++;
                room[pool]++;
            }
        }
        return found;
    }
}
