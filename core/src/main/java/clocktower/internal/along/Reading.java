package clocktower.internal.along;

import clocktower.problem.Expr;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some values of each member of a scope, which a {@link Program} makes available.
 *
 * @param isSummed whether only their total is wanted, and along a path, so that one member may stand for many
 */
public record Reading(Scope scope, List<Expr> values, boolean isSummed) {
    public Reading(Scope scope, List<Expr> values) {
        this(scope, values, false);
    }

    /** For exact search. */
    public static Reading of(Expr.Gather gather) {
        return new Reading(gather.scope(), gather.values(), gather.kind() == Expr.Gather.Kind.TOTAL);
    }

    boolean isOnRuns() {
        return !scope.columns().isEmpty();
    }

    /** Whether each member is one item at its {@code pos}. */
    boolean isOnOnePlace() {
        return scope.named() == 1 && scope.measures().contains(Expr.Measure.POS);
    }

    /** The places of each member, by slot; null if they are too many to keep. For runs: every place by itself. */
    @Nullable
    List<int[]> members(int n, boolean ring) {
        long count = scope.members(n, ring);
        if (count > 1 << 18 || count * scope.width() > 1 << 22) {
            return null;
        }
        return scope.match(
                fixed -> fixed.shifts(n, ring)
                        .mapToObj(shift -> IntStream.range(0, fixed.width())
                                .map(slot -> (shift + fixed.offset(slot)) % n)
                                .toArray())
                        .toList(),
                pairs -> choices(n, 2).stream()
                        .flatMap(pair -> ring ? Stream.of(pair, new int[] {pair[1], pair[0]}) : Stream.of(pair))
                        .toList(),
                runs -> choices(n, 1),
                any -> choices(n, any.width()));
    }

    private static List<int[]> choices(int n, int size) {
        List<int[]> all = new ArrayList<>();
        int[] places = IntStream.range(0, size).toArray();
        for (int slot = size <= n ? 0 : -1; slot >= 0; ) {
            all.add(places.clone());
            slot = size - 1;
            while (slot >= 0 && places[slot] == n - size + slot) {
                slot--;
            }
            for (int next = Math.max(0, slot); slot >= 0 && next < size; next++) {
                places[next] = next == slot ? places[next] + 1 : places[next - 1] + 1;
            }
        }
        return all;
    }
}
