package clocktower.internal.model;

import clocktower.internal.semantics.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The kinds as one clause sees them. It needs to remember only the class of a placed item. */
public final class KindClasses {
    /** Each kind's class. */
    public final int[] of;

    /** The width of a class in a state, with room for the value {@link #count} as a blank. */
    public final int bits;

    private final Kinds kinds;
    private final int[][] members;
    private final int[] sizes;

    KindClasses(Kinds kinds, int[] classOfKind) {
        this.kinds = kinds;
        this.of = classOfKind;
        List<List<Integer>> grouped = new ArrayList<>();
        for (int kind = 0; kind < of.length; kind++) {
            if (of[kind] == grouped.size()) {
                grouped.add(new ArrayList<>());
            }
            grouped.get(of[kind]).add(kind);
        }
        members = grouped.stream()
                .map(group -> group.stream().mapToInt(kind -> kind).toArray())
                .toArray(int[][]::new);
        sizes = Arrays.stream(members)
                .mapToInt(group -> Arrays.stream(group).map(kinds::size).sum())
                .toArray();
        bits = bitsFor(count());
    }

    /** Each kind is a class. */
    public static KindClasses of(Kinds kinds) {
        return new KindClasses(kinds, IntStream.range(0, kinds.count()).toArray());
    }

    public static KindClasses of(Instance instance, List<Feature> features) {
        Kinds kinds = instance.kinds;
        return new KindClasses(
                kinds,
                Kinds.partition(kinds.count(), features, kind -> kinds.row(kind, 0), instance.evaluator.budget()));
    }

    /** By row: its class. */
    public int[] ofRows() {
        return Arrays.stream(kinds.ofRows()).map(kind -> of[kind]).toArray();
    }

    /** The bits that hold the numbers from 0 to {@code most}. */
    public static int bitsFor(long most) {
        return 64 - Long.numberOfLeadingZeros(most);
    }

    public int count() {
        return members.length;
    }

    public int[] kindsIn(int cls) {
        return members[cls];
    }

    /** The number of items in a class. */
    public int size(int cls) {
        return sizes[cls];
    }

    /** Shows each sequence of classes that different items can spell: as a member, and with a digit for each class. */
    public void forEachSequence(int width, ObjIntConsumer<Member> visitor) {
        spell(new Member(width), new int[count()], 0, 0, visitor);
    }

    private void spell(Member member, int[] taken, int slot, int digits, ObjIntConsumer<Member> visitor) {
        if (slot == member.rows.length) {
            visitor.accept(member, digits);
            return;
        }
        for (int cls = 0; cls < taken.length; cls++) {
            if (taken[cls] < size(cls)) {
                member.rows[slot] = row(cls, 0);
                taken[cls]++;
                spell(member, taken, slot + 1, digits * taken.length + cls, visitor);
                taken[cls]--;
            }
        }
    }

    /** The row of a class's item. Different numbers give different items. */
    public int row(int cls, int item) {
        int rest = item;
        int at = 0;
        while (rest >= kinds.size(members[cls][at])) {
            rest -= kinds.size(members[cls][at++]);
        }
        return kinds.row(members[cls][at], rest);
    }
}
