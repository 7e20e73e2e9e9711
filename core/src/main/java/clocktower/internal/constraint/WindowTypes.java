package clocktower.internal.constraint;

import clocktower.internal.model.Instance;
import clocktower.internal.model.Kinds;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.model.MemberTable;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model says about its windows of one width, wherever they stand: which <i>types</i> of window are forbidden, and
 * which <i>tallies</i> each adds one to. A type is a number with a digit for each place's class, the first place highest.
 */
public final class WindowTypes {
    private static final int MOST_TYPES = 60_000;

    /**
     * Limits on the number of windows of some types.
     *
     * @param even whether it is one of the tallies that must differ by at most one
     */
    public record Tally(int least, int most, boolean even) {}

    public final int width;

    /** By class: the rows of its items, ascending. */
    public final int[][] bags;

    public final List<Tally> tallies = new ArrayList<>();

    /** By type: the indexes of its tallies; null if no valid order has such a window. */
    public final List<@Nullable List<Integer>> talliesOf = new ArrayList<>();

    private WindowTypes(int width, int[][] bags) {
        this.width = width;
        this.bags = bags;
    }

    /** The types of the widest windows that have a quota; null if there are none, or too many. */
    public static @Nullable WindowTypes of(Model model) {
        return model.instance.placesAll() ? ofAnyChoice(model) : null;
    }

    /** As {@link #of}, also where an order need not empty the {@link #bags}. */
    public static @Nullable WindowTypes ofAnyChoice(Model model) {
        Instance instance = model.instance;
        List<Quota> all = model.quotas().stream()
                .filter(quota -> quota.table() instanceof MemberTable table
                        && table.ids() != null
                        && slides(table.function)
                        && table.function.footprint.scope.width() < instance.n)
                .toList();
        int width = all.stream().mapToInt(WindowTypes::width).max().orElse(0);
        if (width == 0) {
            return null;
        }
        List<Quota> quotas = all.stream().filter(quota -> width(quota) == width).toList();
        List<MemberFunction> conditions = model.conditions().stream()
                .filter(condition -> slides(condition) && condition.footprint.scope.width() <= width)
                .toList();
        Map<List<Integer>, List<Integer>> classes = new LinkedHashMap<>();
        for (int kind = 0; kind < instance.kinds.count(); kind++) {
            int own = kind;
            List<Integer> look = Stream.concat(quotas.stream().map(WindowTypes::function), conditions.stream())
                    .map(function -> function.classes.of[own])
                    .toList();
            classes.computeIfAbsent(look, first -> new ArrayList<>()).add(kind);
        }
        if (Math.pow(classes.size(), width) * (1 + (quotas.size() + conditions.size()) / 16.0) > MOST_TYPES) {
            return null;
        }
        int[][] bags = classes.values().stream()
                .map(kinds -> kinds.stream()
                        .flatMapToInt(kind -> Arrays.stream(instance.kinds.members(kind)))
                        .sorted()
                        .toArray())
                .toArray(int[][]::new);
        WindowTypes types = new WindowTypes(width, bags);
        types.fill(instance.kinds, quotas, conditions);
        return types;
    }

    private static boolean slides(MemberFunction function) {
        Scope scope = function.footprint.scope;
        return scope.equals(Scope.every(scope.width())) && !function.footprint.readsPos();
    }

    private static MemberFunction function(Quota quota) {
        return ((MemberTable) quota.table()).function;
    }

    private static int width(Quota quota) {
        return function(quota).footprint.scope.width();
    }

    private void fill(Kinds kinds, List<Quota> quotas, List<MemberFunction> conditions) {
        List<int[]> tallyOfId = new ArrayList<>();
        for (Quota quota : quotas) {
            // Evenness is kept for one quota only. To leave a limit out is always safe.
            boolean first = tallies.stream().noneMatch(Tally::even);
            int[] indexes = new int[quota.least().length];
            for (int id = 0; id < indexes.length; id++) {
                indexes[id] = quota.limits(id) ? tallies.size() : -1;
                if (quota.limits(id)) {
                    tallies.add(new Tally(
                            quota.least()[id],
                            quota.most()[id],
                            first && quota.even().get(id)));
                }
            }
            tallyOfId.add(indexes);
        }
        List<MemberFunction.Reader> readers =
                conditions.stream().map(each -> each.new Reader()).toList();
        for (int type = 0; type < Math.pow(bags.length, width); type++) {
            int[] kindAt = Arrays.stream(classes(type, width))
                    .map(cls -> kinds.of(bags[cls][0]))
                    .toArray();
            boolean allowed =
                    IntStream.range(0, readers.size()).allMatch(i -> allows(conditions.get(i), readers.get(i), kindAt));
            List<Integer> own = new ArrayList<>();
            for (int i = 0; i < quotas.size() && allowed; i++) {
                MemberTable table = (MemberTable) quotas.get(i).table();
                int[] read = Arrays.stream(table.function.footprint.slots)
                        .map(slot -> kindAt[slot])
                        .toArray();
                int id = table.id(anyMember(table.function), read);
                allowed = id != MemberTable.IMPOSSIBLE;
                if (allowed && tallyOfId.get(i)[id] >= 0) {
                    own.add(tallyOfId.get(i)[id]);
                }
            }
            talliesOf.add(allowed ? own : null);
        }
    }

    /** Whether a condition holds for each of its own windows within this one. */
    private static boolean allows(MemberFunction condition, MemberFunction.Reader reader, int[] kindAt) {
        int[] slots = condition.footprint.slots;
        for (int shift = 0; shift + condition.footprint.scope.width() <= kindAt.length; shift++) {
            for (int i = 0; i < slots.length; i++) {
                reader.standing[i] = condition.classes.of[kindAt[shift + slots[i]]];
            }
            if (!reader.allows(anyMember(condition))) {
                return false;
            }
        }
        return true;
    }

    private static MemberPlaces anyMember(MemberFunction function) {
        int[] slots = function.footprint.slots;
        return function.layout().closing(slots[slots.length - 1])[0];
    }

    /** The classes that a number of so many digits stands for. */
    public int[] classes(int type, int digits) {
        int[] classes = new int[digits];
        for (int i = digits - 1, rest = type; i >= 0; i--, rest /= bags.length) {
            classes[i] = rest % bags.length;
        }
        return classes;
    }
}
