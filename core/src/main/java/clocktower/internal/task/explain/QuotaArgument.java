package clocktower.internal.task.explain;

import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.WindowTypes;
import clocktower.internal.model.Instance;
import clocktower.internal.model.ItemNames;
import clocktower.problem.Items;
import clocktower.problem.Scope;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counting arguments from the quotas on windows: more are asked for than an order has, or fewer are allowed. */
public final class QuotaArgument {
    private final WindowTypes types;
    private final Instance instance;
    private final String windows;

    private QuotaArgument(WindowTypes types, Instance instance) {
        this.types = types;
        this.instance = instance;
        windows = types.width == 1 ? "places" : types.width == 2 ? "transitions" : "sequences of " + types.width;
    }

    /** Why the model has no order, or null if no such argument was found. */
    public static @Nullable String reason(Model model) {
        WindowTypes types = WindowTypes.ofAnyChoice(model);
        return types == null ? null : new QuotaArgument(types, model.instance).reason();
    }

    private @Nullable String reason() {
        Items items = instance.problem.items();
        long members = Scope.every(types.width).members(instance.n, instance.ring);
        String have = ", and " + instance.n + (items.isTable() ? " trials" : " items") + " have " + members;
        long asked = asked(type -> true);
        if (asked > members) {
            return asked + " " + windows + " are asked for" + have;
        } else if (allowed() < members) {
            return "only " + allowed() + " " + windows + " are allowed" + have;
        }
        int radix = types.bags.length;
        int highest = types.talliesOf.size() / radix;
        for (int each = 0; each < radix && types.width > 1; each++) {
            int cls = each;
            long ending = asked(type -> type % radix == cls);
            long starting = asked(type -> type / highest == cls);
            if (Math.max(ending, starting) > types.bags[cls].length) {
                return Math.max(ending, starting) + " " + windows + " are asked to "
                        + (ending > starting ? "end" : "start") + " with one of only "
                        + ItemNames.name(items, row -> Arrays.binarySearch(types.bags[cls], row) >= 0);
            }
        }
        return null;
    }

    /** At least so many windows are of the wanted types: the sum of tallies that hold no others, and share none. */
    private long asked(IntPredicate wanted) {
        BitSet spoilt = new BitSet();
        for (int type = 0; type < types.talliesOf.size(); type++) {
            boolean taken = !wanted.test(type);
            for (int tally : Objects.requireNonNullElse(types.talliesOf.get(type), List.<Integer>of())) {
                if (taken) {
                    spoilt.set(tally);
                }
                taken |= !spoilt.get(tally) && types.tallies.get(tally).least() > 0;
            }
        }
        return IntStream.range(0, types.tallies.size())
                .filter(tally -> !spoilt.get(tally))
                .mapToLong(tally -> types.tallies.get(tally).least())
                .sum();
    }

    /** At most so many windows can be. */
    private long allowed() {
        BitSet counted = new BitSet();
        for (List<Integer> own : types.talliesOf) {
            if (own != null && own.isEmpty()) {
                return Long.MAX_VALUE;
            } else if (own != null) {
                counted.set(Collections.min(
                        own,
                        Comparator.comparingInt(
                                tally -> types.tallies.get(tally).most())));
            }
        }
        return counted.stream()
                .mapToLong(tally -> types.tallies.get(tally).most())
                .sum();
    }
}
