package clocktower.internal.engine.halves;

import clocktower.internal.constraint.Model;
import clocktower.internal.model.Instance;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.MemberPlaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Conditions that each lie within three neighbouring places, where the last place is a neighbour of the first. */
final class Triples {
    /** Stands for a place before the start of a line, or past its end. */
    static final int NOWHERE = -1;

    private static final double MOST_CODES = 1 << 21;

    /** Whether the order is a ring, or a condition reaches from its last places to its first. */
    final boolean closed;

    private final Instance instance;
    private final List<MemberFunction> conditions;

    /** By condition and code: 0 if it has not been evaluated, else 1 if it holds and -1 if not. */
    private final byte[][] holds;

    private final List<List<Touch>> byPlace;
    private final Map<Set<Object>, long[]> tables = new HashMap<>();

    /** A condition's member that reads some place. */
    private record Touch(int condition, MemberPlaces member) {}

    private Triples(Instance instance, List<MemberFunction> conditions, List<List<Touch>> byPlace, boolean closed) {
        this.instance = instance;
        this.conditions = conditions;
        this.byPlace = byPlace;
        this.closed = closed;
        holds = conditions.stream().map(each -> new byte[(int) each.codes()]).toArray(byte[][]::new);
    }

    /** Null unless the model is all of this shape, some condition spans three places, and they have few enough codes. */
    static @Nullable Triples of(Model model, double mostCodes) {
        int n = model.instance.n;
        List<MemberFunction> conditions = model.conditions();
        if (model.constraints.stream().anyMatch(each -> each.conditions().isEmpty())
                || conditions.stream().anyMatch(each -> each.arity() > 3)
                || conditions.stream().mapToDouble(MemberFunction::codes).sum() > Math.min(mostCodes, MOST_CODES)) {
            return null;
        }
        List<List<Touch>> byPlace = IntStream.range(0, n)
                .<List<Touch>>mapToObj(place -> new ArrayList<>())
                .toList();
        boolean closed = model.instance.ring;
        int widest = 0;
        for (int condition = 0; condition < conditions.size() && widest <= 3; condition++) {
            MemberLayout layout = conditions.get(condition).layout();
            for (int place = 0; place < n && widest <= 3; place++) {
                for (MemberPlaces member : layout.closing(place)) {
                    int span = span(member.all(), n);
                    widest = Math.max(widest, span);
                    for (int read : member.all()) {
                        closed |= place - read >= span;
                        byPlace.get(read).add(new Touch(condition, member));
                    }
                }
            }
        }
        return widest == 3 ? new Triples(model.instance, conditions, byPlace, closed) : null;
    }

    /** The length of the shortest arc that holds these places. */
    private static int span(int[] places, int n) {
        int shortest = n;
        for (int first : places) {
            int farthest = 0;
            for (int other : places) {
                farthest = Math.max(farthest, Math.floorMod(other - first, n));
            }
            shortest = Math.min(shortest, farthest + 1);
        }
        return shortest;
    }

    /** The index in a {@link #table} of the kinds at the far and the near place. */
    static int tail(int far, int near) {
        return near << 6 | far;
    }

    /**
     * By the {@link #tail} at two places, the kinds that may stand at a third: what all those members say that read the
     * third and nothing beyond the three. Kind 0 stands {@link #NOWHERE}.
     */
    long[] table(int far, int near, int place) {
        List<Integer> window = List.of(far, near, place);
        List<Touch> inside = new ArrayList<>();
        List<int[]> slots = new ArrayList<>();
        Set<Object> key = new HashSet<>();
        for (Touch touch : byPlace.get(place)) {
            List<Integer> where =
                    IntStream.of(touch.member.all()).mapToObj(window::indexOf).toList();
            if (!where.contains(-1)) {
                inside.add(touch);
                slots.add(where.stream().mapToInt(Integer::intValue).toArray());
                key.add(List.of(touch.condition, conditions.get(touch.condition).setting(touch.member), where));
            }
        }
        return tables.computeIfAbsent(key, fresh -> {
            long[] table = new long[64 * instance.kinds.count()];
            Arrays.fill(table, (1L << instance.kinds.count()) - 1);
            for (int i = 0; i < inside.size(); i++) {
                restrict(table, inside.get(i), slots.get(i));
            }
            return table;
        });
    }

    private void restrict(long[] table, Touch touch, int[] slots) {
        MemberFunction condition = conditions.get(touch.condition);
        MemberFunction.Reader reader = condition.new Reader();
        byte[] known = holds[touch.condition];
        int kinds = instance.kinds.count();
        int[] window = new int[3];
        for (window[0] = 0; window[0] < kinds; window[0]++) {
            instance.evaluator.budget().check();
            for (window[1] = 0; window[1] < kinds; window[1]++) {
                for (window[2] = 0; window[2] < kinds; window[2]++) {
                    int code = (int) condition.setting(touch.member);
                    for (int i = 0; i < slots.length; i++) {
                        reader.standing[i] = condition.classes.of[window[slots[i]]];
                        code = code * condition.classes.count() + reader.standing[i];
                    }
                    if (known[code] == 0) {
                        known[code] = (byte) (reader.allows(touch.member) ? 1 : -1);
                    }
                    table[tail(window[0], window[1])] &= known[code] > 0 ? -1 : ~(1L << window[2]);
                }
            }
        }
    }
}
