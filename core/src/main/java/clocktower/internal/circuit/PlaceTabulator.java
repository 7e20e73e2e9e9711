package clocktower.internal.circuit;

import clocktower.common.BadInputException;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.Orders;
import clocktower.internal.semantics.PlaceColumns;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Tells which places an expression reads at a site, and has the evaluator tabulate one that reads at most two. */
final class PlaceTabulator {
    private final Items items;
    private final Evaluator evaluator;
    private final PlaceColumns along;
    private final int[] allItems;
    private final IdentityHashMap<Expr, CompiledExpr> formulas = new IdentityHashMap<>();

    /** By column and place. */
    private final List<List<Long>> columnReads;

    PlaceTabulator(Items items, Evaluator evaluator) {
        this.items = items;
        this.evaluator = evaluator;
        along = evaluator.along();
        allItems = Orders.sorted(items);
        columnReads =
                Stream.<List<Long>>generate(ArrayList::new).limit(along.size()).toList();
    }

    /** The places, as a bit set. A gather reads all. */
    long reads(Expr expr, Site site) {
        evaluator.charge(1);
        if (expr instanceof Expr.Gather) {
            return -1;
        } else if (expr instanceof Expr.Field field) {
            return along.of(field) < 0 ? 1L << site.placeOf(field) : reads(along.of(field), site.placeOf(field));
        } else if (expr instanceof Expr.Previous previous) {
            int place = along.earlier(site.places().get(0), previous.places());
            return place < 0 ? 0 : reads(previous.value(), Site.at(place));
        } else if (expr instanceof Expr.Beside beside) {
            return reads(beside.aggregate().argument(), site.beside(beside.side(), items.places()));
        } else if (expr instanceof Expr.Aggregate aggregate) {
            return reads(aggregate.argument(), site.eachItem());
        }
        long places = 0;
        for (Expr child : Exprs.children(expr)) {
            places |= reads(child, site);
        }
        return places;
    }

    private long reads(Expr expr, List<Site> sites) {
        return sites.stream().mapToLong(site -> reads(expr, site)).reduce(0, (x, y) -> x | y);
    }

    /** From the first place on, so that a column which reads itself needs no deep recursion. */
    private long reads(int column, int place) {
        List<Long> known = columnReads.get(column);
        while (known.size() <= place) {
            known.add(reads(along.get(column).value(), Site.at(known.size())));
        }
        return known.get(place);
    }

    /** How many cells a table has for these places. */
    long cells(long places) {
        return (long) Math.pow(items.rows().size(), Long.bitCount(places));
    }

    /** The cells of a {@link PlaceTable} over these places. */
    List<Object> tabulate(Expr expr, Site site, int first, int last) {
        CompiledExpr formula = formulas.computeIfAbsent(expr, evaluator::compile);
        int rows = items.rows().size();
        List<Object> cells = new ArrayList<>();
        for (int early = 0; early < (first == last ? 1 : rows); early++) {
            for (int late = 0; late < (last < 0 ? 1 : rows); late++) {
                if (first < last && early == late && items.copies(late) == 1) {
                    cells.add(CircuitAssembler.Missing.IMPOSSIBLE);
                    continue;
                }
                int[] order = allItems.clone();
                bring(order, late, last, -1);
                bring(order, early, first < last ? first : -1, last);
                int[] placed = Arrays.copyOf(order, items.places());
                try {
                    cells.add(formula.value(site.in(placed, along.trace(placed))));
                } catch (BadInputException noValue) {
                    cells.add(CircuitAssembler.Missing.UNDEFINED);
                }
            }
        }
        return cells;
    }

    /** The other places keep different items, since a column is worked out for all places before the one that is read. */
    private static void bring(int[] order, int row, int place, int taken) {
        if (place >= 0) {
            int from = 0;
            while (order[from] != row || from == taken) {
                from++;
            }
            Orders.swap(order, from, place);
        }
    }
}
