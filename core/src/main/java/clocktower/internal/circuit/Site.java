package clocktower.internal.circuit;

import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.Trace;
import clocktower.problem.Expr;
import clocktower.problem.Scope;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A member of a scope at given places, before it is known what stands there. Places count from 0.
 *
 * @param places by slot
 * @param atHand the slot that a bare column name reads
 */
record Site(List<Integer> places, int atHand, int pos, int gap, int length) {
    /** For an expression on the whole order. */
    static final Site NONE = new Site(List.of(), 0, 0, 0, 0);

    static Site at(int place) {
        return new Site(List.of(place), 0, place + 1, 0, 0);
    }

    /** All members of a scope; for runs, each that some order might have. */
    static Stream<Site> all(Scope scope, int n, boolean ring) {
        return scope.match(
                fixed -> fixed.shifts(n, ring)
                        .mapToObj(shift -> new Site(
                                IntStream.range(0, Math.min(fixed.width(), n))
                                        .mapToObj(slot -> (shift + fixed.offset(slot)) % n)
                                        .toList(),
                                0,
                                shift + 1,
                                0,
                                0)),
                pairs -> IntStream.range(0, n)
                        .boxed()
                        .flatMap(first -> IntStream.range(1, ring ? n : n - first)
                                .mapToObj(gap -> new Site(List.of(first, (first + gap) % n), 0, first + 1, gap, 0))),
                runs -> IntStream.range(0, n)
                        .boxed()
                        .flatMap(first -> IntStream.rangeClosed(1, ring && first > 0 ? n - 1 : n - first)
                                .mapToObj(length -> new Site(List.of(first), 0, first + 1, 0, length))),
                any -> rising(List.of(), any.width(), n));
    }

    private static Stream<Site> rising(List<Integer> start, int width, int n) {
        if (start.size() == width) {
            return Stream.of(new Site(start, 0, start.get(0) + 1, 0, 0));
        }
        return IntStream.rangeClosed(start.isEmpty() ? 0 : start.get(start.size() - 1) + 1, n - width + start.size())
                .boxed()
                .flatMap(place ->
                        rising(Stream.concat(start.stream(), Stream.of(place)).toList(), width, n));
    }

    int placeOf(Expr.Field field) {
        return places.get(field.slot() == Expr.Field.AT_HAND ? atHand : field.slot());
    }

    /** Where an aggregate reads its argument. */
    List<Site> eachItem() {
        return IntStream.range(0, places.size())
                .mapToObj(slot -> new Site(places, slot, pos, gap, length))
                .toList();
    }

    /** Where {@code before} or {@code after} reads its argument, from the line's end inwards. */
    List<Site> beside(Expr.Beside.Side side, int n) {
        int place = places.get(0);
        boolean before = side == Expr.Beside.Side.BEFORE;
        return IntStream.range(0, before ? place : n - 1 - place)
                .mapToObj(other -> new Site(List.of(place, before ? other : n - 1 - other), 1, place + 1, 0, 0))
                .toList();
    }

    Member in(int[] order, Trace trace) {
        Member member = new Member(places.size());
        for (int slot = 0; slot < places.size(); slot++) {
            member.places[slot] = places.get(slot);
            member.rows[slot] = order[places.get(slot)];
        }
        member.trace = trace;
        member.atHand = atHand;
        member.pos = pos;
        member.gap = gap;
        member.length = length;
        return member;
    }
}
