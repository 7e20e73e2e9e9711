package clocktower.internal.constraint.implied;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Instance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bounds that follow from all of a model's constraints together. Threads share it. */
public final class ImpliedBounds {
    /** The most pairs of a place and a group that the pigeonhole bound looks at. */
    private static final int MOST_CELLS = 1 << 18;

    private final PigeonholeBound.Checks rooms;
    private final RepeatBound.@Nullable Demand repeats;

    /** By kind: those that may stand beside it; empty if the degree bound would not pay. */
    private final long[] beside;
    /** Under a choice, by kind: those that may follow it; empty if the reach bound would not pay. */
    private final long[][] onward;

    public ImpliedBounds(Model model) {
        Instance instance = model.instance;
        repeats = RepeatBound.Demand.of(model);
        rooms = new PigeonholeBound.Checks(instance.kinds, instance.n);
        for (Constraint constraint : model.constraints) {
            constraint.spacings().forEach(spacing -> rooms.add(spacing.group(), spacing::room));
        }
        boolean onPlaces = model.conditions().stream().anyMatch(condition -> condition.arity() == 1);
        BitSet[] allowed =
                onPlaces && (long) instance.n * instance.kinds.count() <= MOST_CELLS ? model.allowedPlaces() : null;
        if (allowed != null) {
            addBans(allowed, instance.n);
        }
        onward = instance.placesAll() ? new long[0][] : ReachBound.followers(model);
        BitSet[] followers = instance.placesAll() && instance.kinds.areSingle() && instance.n > 2 && instance.n < 64
                ? model.followers()
                : null;
        beside = followers == null ? new long[0] : sparseNeighbours(followers);
    }

    public List<Propagator> on(Path path) {
        List<Propagator> bounds = new ArrayList<>();
        if (!rooms.isEmpty()) {
            bounds.add(new PigeonholeBound(path, rooms));
        }
        if (repeats != null) {
            bounds.add(new RepeatBound(path, repeats));
        }
        if (beside.length > 0) {
            bounds.add(new DegreeBound(path, beside));
        }
        if (onward.length > 0) {
            bounds.add(new ReachBound(path, onward));
        }
        return bounds;
    }

    /** A group has room only at the places that allow one of its kinds. The groups: each place's bans, and each kind. */
    private void addBans(BitSet[] allowed, int n) {
        Set<List<Integer>> groups = new LinkedHashSet<>();
        for (int each = 0; each < n; each++) {
            int place = each;
            groups.add(IntStream.range(0, allowed.length)
                    .filter(kind -> !allowed[kind].get(place))
                    .boxed()
                    .toList());
        }
        groups.remove(List.of());
        groups.stream().flatMap(List::stream).distinct().toList().forEach(kind -> groups.add(List.of(kind)));
        groups.stream().limit(MOST_CELLS / n + (long) allowed.length).forEach(group -> {
            BitSet places = new BitSet();
            group.forEach(kind -> places.or(allowed[kind]));
            int[] room = new int[n + 1];
            for (int place = n - 1; place >= 0; place--) {
                room[place] = room[place + 1] + (places.get(place) ? 1 : 0);
            }
            rooms.add(group.stream().mapToInt(kind -> kind).toArray(), length -> room[length]);
        });
    }

    /** Where every item suits half of the others, the bound would cut too late to pay. */
    private static long[] sparseNeighbours(BitSet[] followers) {
        long[] beside = new long[followers.length];
        for (int kind = 0; kind < beside.length; kind++) {
            for (int next : followers[kind].stream().toArray()) {
                beside[kind] |= 1L << next;
                beside[next] |= 1L << kind;
            }
        }
        return Arrays.stream(beside).anyMatch(others -> 2 * Long.bitCount(others) < beside.length - 1)
                ? beside
                : new long[0];
    }
}
