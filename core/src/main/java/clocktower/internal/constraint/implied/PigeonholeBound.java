package clocktower.internal.constraint.implied;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.model.Kinds;
import clocktower.internal.model.Leftovers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The pigeonhole bound: the open places have room for only so many items of some group. */
final class PigeonholeBound extends Propagator {
    /** A group's room at one length. {@code singles} is its bit set if that alone counts its items, else 0. So many as {@code spare} may be left out. */
    private record Check(List<Integer> group, long singles, int spare, int room) {}

    /** The checks that could fail, by length. */
    static final class Checks {
        private static final int MOST_WORK = 1 << 21;

        private final Kinds kinds;
        private final List<List<Check>> byLength = new ArrayList<>();
        private int work;

        Checks(Kinds kinds, int n) {
            this.kinds = kinds;
            IntStream.rangeClosed(0, n).forEach(length -> byLength.add(new ArrayList<>()));
        }

        /** The room is a function of the path's length. A bound may be left out, and is once there are too many. */
        void add(int[] whole, IntUnaryOperator room) {
            Leftovers.Forced forced = Leftovers.forced(kinds, whole);
            int[] group = forced.kinds();
            int n = byLength.size() - 1;
            int items = Arrays.stream(group).map(kinds::size).sum();
            boolean single = kinds.words() == 1 && items == group.length;
            long singles =
                    single ? Arrays.stream(group).mapToLong(kind -> 1L << kind).sum() : 0;
            List<Integer> members = Arrays.stream(group).boxed().toList();
            for (int length = 0; length < n && (length == 0 || work++ < MOST_WORK); length++) {
                int fits = room.applyAsInt(length);
                if (fits < Math.min(items - forced.spare(), n - length)) {
                    byLength.get(length).add(new Check(members, singles, forced.spare(), fits));
                }
            }
        }

        boolean isEmpty() {
            return byLength.stream().allMatch(List::isEmpty);
        }
    }

    private final Check[][] checks;

    PigeonholeBound(Path path, Checks tables) {
        super(path, "pigeonhole bound");
        checks =
                tables.byLength.stream().map(list -> list.toArray(Check[]::new)).toArray(Check[][]::new);
    }

    @Override
    public boolean start() {
        return admits();
    }

    @Override
    public boolean checks(int place) {
        return checks[place + 1].length > 0;
    }

    @Override
    public boolean admits() {
        for (Check check : checks[path.length]) {
            if (unused(check) > check.room) {
                return false;
            }
        }
        return true;
    }

    private int unused(Check check) {
        if (check.singles != 0) {
            return Long.bitCount(check.singles & path.free[0]) - check.spare;
        }
        int items = -check.spare;
        for (int i = 0; i < check.group.size(); i++) {
            items += path.left[check.group.get(i)];
        }
        return items;
    }

    @Override
    public String explain() {
        Check check = Arrays.stream(checks[path.length])
                .filter(each -> unused(each) > each.room)
                .findFirst()
                .orElseThrow();
        int example = check.group.stream()
                .filter(kind -> path.left[kind] > 0)
                .findFirst()
                .orElseThrow();
        return "the open places have room for " + check.room + " like " + path.name(example) + ", not for "
                + unused(check);
    }
}
