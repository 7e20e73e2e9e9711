package clocktower.internal.constraint.aggregate;

import clocktower.internal.automaton.Path;
import clocktower.internal.model.KindClasses;
import clocktower.internal.model.Kinds;
import clocktower.internal.model.Leftovers;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.model.MemberTable;
import clocktower.internal.util.PortableMath;
import clocktower.problem.Scope;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Lagrangian bound under a total over windows, as strong as the assignment bound. Each item stands once in each slot of a window, so a price
 * for standing there changes all orders' totals alike. Prices are set so that no window is worth less than its items'
 * prices. Their sum is then a floor, which each closed window raises by its excess. Any such prices are sound;
 * subgradient steps look for high ones.
 *
 * <p>A window's code has a digit for each slot, after one for its position if that is read. Each digit has its prices.
 * Items that a choice leaves out pay none, so the floor is less the dearest of those that can be {@link #leftOver}.
 */
final class LagrangianBound {
    /** Prices are this many bits finer than values. */
    private static final int FINE = 10;

    /** These two keep all sums within a long. */
    private static final long MOST_VALUE = 1L << 28;

    private static final long MOST_PRICE = 1L << 41;
    private static final int MOST_ROUNDS = 1000;
    private static final int MOST_WORK = 1 << 23;
    private static final long NEVER = Long.MAX_VALUE / 2;

    private final MemberFunction function;
    private final MemberLayout layout;
    private final KindClasses classes;
    private final int[] offsets;
    private final int windows;

    /** The digit of the first slot. */
    private final int firstSlot;

    /** On a line, so many items miss each slot. */
    private final int missing;

    /** By code: a window's value, and in the end its excess. */
    private final long[] excess;

    private long[][] prices;
    private final long[] dearest;
    private final Leftovers leftovers;
    private long floor = Long.MIN_VALUE;

    private LagrangianBound(MemberTable table, long[] values) {
        function = table.function;
        classes = function.classes;
        layout = function.layout();
        windows = (int) layout.open(0);
        missing = function.footprint.instance.n - windows;
        offsets = function.footprint.slots;
        firstSlot = function.footprint.readsPos() ? 1 : 0;
        excess = Arrays.stream(Objects.requireNonNull(table.ids()))
                .mapToLong(id -> id == MemberTable.IMPOSSIBLE ? NEVER : values[id] << FINE)
                .toArray();
        prices = new long[firstSlot + offsets.length][classes.count()];
        prices[0] = new long[function.footprint.readsPos() ? windows : classes.count()];
        raise(Arrays.stream(values).max().orElse(0)
                - Arrays.stream(values).min().orElse(0));
        long[] rest = restPrices(prices);
        for (int code = 0; code < prices[0].length * rest.length; code++) {
            excess[code] -= prices[0][code / rest.length] + rest[code % rest.length];
        }
        dearest =
                Arrays.stream(prices).mapToLong(digit -> digit[dearest(digit)]).toArray();
        leftovers = leftovers(prices);
    }

    private Leftovers leftovers(long[][] of) {
        long[] byKind = Arrays.stream(classes.of)
                .mapToLong(cls -> Arrays.stream(of, firstSlot, of.length)
                        .mapToLong(digit -> digit[cls])
                        .sum())
                .toArray();
        return new Leftovers(function.footprint.instance.kinds, byKind);
    }

    /** What {@link #at} and {@link #rise} may have charged to items that get no place. */
    long leftOver(Path path) {
        return leftovers.heaviest(path.left);
    }

    /** By class: the items that an order holds, if it leaves out the dearest. */
    private int[] placed(long[][] of) {
        Kinds kinds = function.footprint.instance.kinds;
        int[] placed = IntStream.range(0, classes.count()).map(classes::size).toArray();
        if (kinds.isChoosing()) {
            int[] out = leftovers(of)
                    .heaviestItems(
                            IntStream.range(0, kinds.count()).map(kinds::size).toArray());
            IntStream.range(0, out.length).forEach(kind -> placed[classes.of[kind]] -= out[kind]);
        }
        return placed;
    }

    /** For the windows of a table whose ids have these values. Null if they are not all known, or too large. */
    static @Nullable LagrangianBound of(MemberTable table, long[] values) {
        MemberFunction function = table.function;
        boolean fits = function.footprint.scope instanceof Scope.Every
                && Arrays.stream(values).allMatch(value -> Math.abs(value) < MOST_VALUE)
                && table.ids() != null
                && function.layout().open(0) > 0
                && function.arity() <= 8
                && function.footprint.instance.reserve(8L * (long) function.codes());
        return fits ? new LagrangianBound(table, values) : null;
    }

    /** The bound for a state, in fine units: the total of the closed windows, and the prices of the open ones. */
    long at(Path path, long closed) {
        long sum = closed << FINE;

        for (int window = 0; firstSlot > 0 && window < windows; window++) {
            sum += isOpen(window, path) ? prices[0][window] : 0;
        }
        for (int slot = 0; slot < offsets.length; slot++) {
            long[] price = prices[firstSlot + slot];
            for (int kind = 0; kind < path.left.length; kind++) {
                sum += path.left[kind] * price[classes.of[kind]];
            }
            for (int place = 0; place < path.size; place++) {
                int window = path.ring ? Math.floorMod(place - offsets[slot], windows) : place - offsets[slot];
                if (window < 0 || window >= windows) {
                    sum -= place < path.length ? 0 : dearest[firstSlot + slot];
                } else if (place < path.length && isOpen(window, path)) {
                    sum += price[classes.of[path.kindAt[place]]];
                }
            }
        }
        return sum;
    }

    private boolean isOpen(int window, Path path) {
        for (int offset : offsets) {
            if ((window + offset) % path.size >= path.length) {
                return true;
            }
        }
        return false;
    }

    /** How much the path's last placement raises the floor. */
    long rise(Path path) {
        int place = path.length - 1;
        long rise = 0;
        for (MemberPlaces window : layout.closing(place)) {
            rise += excess[(int) function.code(window, path.kindAt)];
        }
        for (int slot = 0; slot < offsets.length && missing > 0; slot++) {
            if (place < offsets[slot] || place - offsets[slot] >= windows) {
                rise += dearest[firstSlot + slot] - prices[firstSlot + slot][classes.of[path.last()]];
            }
        }
        return rise;
    }

    /** A floor in fine units as the least whole total. */
    static long whole(long fine) {
        return -(-fine >> FINE);
    }

    private void raise(long range) {
        long[][] tried = prices;
        int rounds = Math.max(1, Math.min(MOST_ROUNDS, MOST_WORK / excess.length));
        double step = (double) (range << FINE) / 4 + 1;
        double decay = PortableMath.pow(step, -1.0 / rounds);
        for (int round = 0; round < rounds; round++, step *= decay) {
            function.footprint.instance.evaluator.charge(excess.length);
            long[][] wanted = new long[tried.length][];
            long sum = priceFirstDigit(tried, wanted);
            if (sum > floor) {
                floor = sum;
                prices = Arrays.stream(tried).map(long[]::clone).toArray(long[][]::new);
            }
            long most = 0;
            for (int digit = 1; digit < tried.length; digit++) {
                for (long shortfall : wanted[digit]) {
                    most = Math.max(most, Math.abs(shortfall));
                }
            }
            if (most == 0) {
                return;
            }
            for (int digit = 1; digit < tried.length; digit++) {
                for (int cls = 0; cls < classes.count(); cls++) {
                    long price = tried[digit][cls] + Math.round(step * (double) wanted[digit][cls] / (double) most);
                    tried[digit][cls] = Math.max(-MOST_PRICE, Math.min(price, MOST_PRICE));
                }
            }
        }
    }

    /**
     * Sets the first digit's prices as high as the others allow, and returns the floor. {@code wanted} gets how much
     * too seldom each class then stands in each slot of the cheapest windows.
     */
    private long priceFirstDigit(long[][] tried, long[][] wanted) {
        long[] rest = restPrices(tried);
        int[] cheapest = new int[tried[0].length];
        for (int first = 0; first < cheapest.length; first++) {
            long least = Long.MAX_VALUE;
            for (int others = 0; others < rest.length; others++) {
                long value = excess[first * rest.length + others] - rest[others];
                if (value < least) {
                    least = value;
                    cheapest[first] = others;
                }
            }
            tried[0][first] = least;
        }
        long sum = 0;
        int[] placed = placed(tried);
        for (int digit = 0; digit < tried.length; digit++) {
            wanted[digit] = new long[tried[digit].length];
            boolean slot = digit >= firstSlot;
            Arrays.setAll(wanted[digit], cls -> slot ? placed[cls] : 1);
            wanted[digit][dearest(tried[digit])] -= slot ? missing : 0;
            for (int cls = 0; cls < tried[digit].length; cls++) {
                sum += wanted[digit][cls] * tried[digit][cls];
            }
        }
        for (int first = 0; first < cheapest.length; first++) {
            for (int digit = tried.length - 1, others = cheapest[first];
                    digit > 0;
                    digit--, others /= classes.count()) {
                wanted[digit][others % classes.count()] -= wanted[0][first];
            }
        }
        return sum;
    }

    /** The sum of the prices of all digits but the first, by their code. */
    private long[] restPrices(long[][] of) {
        long[] sums = {0};
        for (int digit = 1; digit < of.length; digit++) {
            long[] longer = new long[sums.length * classes.count()];
            for (int code = 0; code < longer.length; code++) {
                longer[code] = sums[code / classes.count()] + of[digit][code % classes.count()];
            }
            sums = longer;
        }
        return sums;
    }

    private static int dearest(long[] digit) {
        int dearest = 0;
        for (int cls = 1; cls < digit.length; cls++) {
            dearest = digit[cls] > digit[dearest] ? cls : dearest;
        }
        return dearest;
    }
}
