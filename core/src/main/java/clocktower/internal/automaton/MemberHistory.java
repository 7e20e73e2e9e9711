package clocktower.internal.automaton;

import clocktower.internal.model.Footprint;
import clocktower.internal.model.KindClasses;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.problem.Scope;
import java.util.Arrays;

/** The items that the open members of a scope hold: the part of a state that any function on members needs. */
public final class MemberHistory {
    /** By place. It is the path's own array, unless a state forgets where the items stood. */
    public final int[] kindAt;

    private final Path path;
    private final KindClasses classes;
    private final MemberLayout layout;

    /** Whether members are disjoint and unordered, so that a state can list the open one's classes sorted. */
    private final boolean sorts;

    /** Whether every two places are read alike, so that the unused items tell all that matters of the past. */
    private final boolean forgets;

    private final int[] sorted;

    public MemberHistory(Path path, MemberFunction function) {
        this.path = path;
        Footprint reads = function.footprint;
        classes = function.classes;
        layout = function.layout();
        sorts = reads.isUnordered()
                && function.arity() > 1
                && reads.scope instanceof Scope.Fixed fixed
                && !fixed.overlaps();
        forgets = reads.isOnPairs()
                && !reads.readsPos()
                && !reads.readsExtent()
                && reads.gaps.cardinality() == path.size - 1;
        kindAt = isPrivate() ? new int[path.size] : path.kindAt;
        sorted = new int[function.arity()];
    }

    /** Whether it must {@link #advance} after each placement. */
    public boolean isPrivate() {
        return sorts || forgets;
    }

    /** As {@link Automaton#readsUsed}. */
    public boolean readsUsed() {
        return forgets;
    }

    /** Takes in the last placement. */
    public void advance() {
        kindAt[path.length - 1] = path.last();
    }

    /** The filled places whose items a state holds, rising. */
    public int[] remembered() {
        return layout.live(forgets ? 0 : path.length);
    }

    public void save(StateWriter out) {
        int[] live = remembered();
        if (!sorts) {
            for (int place : live) {
                out.place(classes, place);
            }
            return;
        }
        for (int i = 0; i < live.length; i++) {
            sorted[i] = classes.of[kindAt[live[i]]];
        }
        Arrays.sort(sorted, 0, live.length);
        for (int i = 0; i < live.length; i++) {
            out.kind(classes, classes.kindsIn(sorted[i])[0]);
        }
    }

    public void load(StateReader in) {
        for (int place : remembered()) {
            if (sorts) {
                kindAt[place] = in.kind(classes);
            } else {
                in.place(classes, place);
            }
        }
        for (int kind = 0, place = 0; forgets && kind < path.left.length; kind++) {
            int used = path.kinds.size(kind) - path.left[kind];
            Arrays.fill(kindAt, place, place + used, kind);
            place += used;
        }
    }
}
