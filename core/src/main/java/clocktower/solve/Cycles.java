package clocktower.solve;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.semantics.Projection;
import clocktower.internal.task.study.ChoiceDesign;
import clocktower.internal.task.study.Designs;
import clocktower.internal.task.study.WilliamsDesign;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Expr;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.SetRule;
import clocktower.problem.Study;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws a counterbalanced study a cycle at a time: first what each order is assigned, and then an order for each
 * assignment. A cycle is given out only once it is whole, as the rules may allow no order for some assignment.
 */
final class Cycles {
    /** How many cycles are tried before it is left undecided whether one exists. */
    private static final int ATTEMPTS = 30;

    /** How often an order of a share is drawn again for a balance over combinations that the share lacks. */
    private static final int REDRAWS = 50;

    /** How many shufflers are kept for later cycles; fewer for shares, each of which has tables of its own. */
    private static final int MOST_KEPT = 24;

    private static final int MOST_KEPT_SHARES = 6;

    /**
     * What one order is given.
     *
     * @param sequences of the groups of each Williams design
     * @param rows of its items; empty if they are for the shuffler to choose
     */
    private record Assignment(List<List<Integer>> sequences, List<Integer> rows) {}

    private final Study study;
    private final Problem problem;
    private final Designs designs;
    private final Budget budget;
    private final Runnable onOrder;
    private final Checker checker;

    /** By their assignment, or for a share by its projection. */
    private final Map<Object, Shuffler> kept = new HashMap<>();

    /** The demands that are known to be possible. */
    private final Set<WilliamsDesign.Demand> tested = new HashSet<>();

    /** The first shuffler, whose plans of single groups the others share. */
    private @Nullable Shuffler base;

    /** The assignments of the last whole cycle. */
    private List<Assignment> last = List.of();

    /** The least fair of the ways by which an order was drawn. */
    Shuffler.Way way = Shuffler.Way.COUNTING;

    /** Set once it is proved that no cycle exists. */
    @Nullable
    Conflict conflict;

    Cycles(Study study, Designs designs, Budget budget, Runnable onOrder) {
        this.study = study;
        this.designs = designs;
        this.budget = budget;
        this.onOrder = onOrder;
        problem = study.eachOrder();
        checker = Checker.of(problem, budget);
    }

    /** Empty if there is a {@link #conflict}. */
    List<Order> next(SplitMix64 random) {
        ChoiceDesign.Refutation refuted = designs.choice() == null || !last.isEmpty()
                ? null
                : designs.choice().refute();
        if (refuted != null) {
            Rule choice = new Rule.Require(
                    Expr.number(1), study.rules(SetRule.EvenChoice.class).get(0).text());
            conflict = new Conflict(List.of(refuted.rule(), choice), false, refuted.reason());
        }
        for (int attempt = 0; attempt < ATTEMPTS && conflict == null; attempt++) {
            List<Assignment> assignments = assign(random, attempt > 1);
            List<Order> orders = draw(assignments, random);
            if (!orders.isEmpty()) {
                last = assignments;
                return orders;
            } else if (attempt == 0 && last.isEmpty() && conflict == null) {
                conflict = base().conflict().orElse(null);
            }
        }
        // Assignments that worked once work again, so a study that has begun can always go on.
        List<Order> orders = draw(last, random);
        if (orders.isEmpty() && conflict == null) {
            throw new StoppedException(
                    "none of " + ATTEMPTS + " counterbalanced cycles that were tried obeys the rules");
        }
        return orders;
    }

    /** Each design runs through cycles of its own. Empty if the items could not be shared out. */
    private List<Assignment> assign(SplitMix64 random, boolean thorough) {
        List<List<List<Integer>>> sequences = new ArrayList<>();
        for (WilliamsDesign design : designs.sequences()) {
            sequences.add(Stream.generate(() -> design.draw(random))
                    .limit(designs.cycle() / design.cycle())
                    .flatMap(List::stream)
                    .toList());
        }
        List<Integer> all = problem.placesAll() ? problem.items().sequence() : List.of();
        List<List<Integer>> shares = new ArrayList<>();
        while (shares.size() < designs.cycle()) {
            List<List<Integer>> more =
                    designs.choice() == null ? List.of(all) : designs.choice().draw(random, thorough);
            if (more == null) {
                return List.of();
            }
            shares.addAll(more);
        }
        List<Assignment> assignments = new ArrayList<>();
        for (List<Integer> share : shares) {
            int at = assignments.size();
            assignments.add(
                    new Assignment(sequences.stream().map(own -> own.get(at)).toList(), share));
        }
        return assignments;
    }

    /** Empty unless each assignment gets an order. */
    private List<Order> draw(List<Assignment> assignments, SplitMix64 random) {
        List<Order> orders = new ArrayList<>();
        for (Assignment assignment : assignments) {
            Order order = draw(assignment, random);
            if (order == null) {
                return List.of();
            }
            orders.add(order);
            onOrder.run();
        }
        return orders;
    }

    private @Nullable Order draw(Assignment assignment, SplitMix64 random) {
        budget.check();
        if (study.problem().rules().isEmpty()
                && problem.placesAll()
                && designs.sequences().size() == 1) {
            WilliamsDesign design = designs.sequences().get(0);
            List<Integer> rows = design.freeOrder(assignment.sequences().get(0), random);
            Order order = new Order(problem.items(), rows);
            if (!checker.check(order).isValid()) {
                throw new IllegalStateException("a drawn order fails the check: " + order);
            }
            return order;
        }
        Rule[] rules = rulesFor(assignment);
        Projection share = designs.choice() == null
                ? null
                : Projection.of(designs.choice().problemOf(assignment.rows()).with(rules), budget);
        Object key = share == null
                ? assignment
                : List.of(share.problem, share.problem.items().sequence());
        Shuffler shuffler = kept.get(key);
        if (shuffler == null) {
            shuffler = share == null ? base().with(rules) : Shuffler.of(share.problem, budget, !way.isUniform());
            if (kept.size() < (share == null ? MOST_KEPT : MOST_KEPT_SHARES)) {
                kept.put(key, shuffler);
            }
        }
        if (shuffler.conflict().isPresent()) {
            if (last.isEmpty()) {
                explain(assignment, shuffler.conflict().get());
            }
            return null;
        }
        way = shuffler.way().compareTo(way) > 0 ? shuffler.way() : way;
        Stream<Order> orders = shuffler.orders(random.nextLong());
        if (share == null) {
            return orders.findFirst().orElseThrow();
        }
        List<Integer> rowOf = assignment.rows().stream().distinct().toList();
        return orders.limit(REDRAWS)
                .map(order ->
                        share.lift(order.rows().stream().mapToInt(row -> row).toArray(), random))
                .map(rows -> new Order(
                        problem.items(),
                        Arrays.stream(rows).mapToObj(rowOf::get).toList()))
                .filter(order -> checker.check(order).isValid())
                .findFirst()
                .orElse(null);
    }

    private Rule[] rulesFor(Assignment assignment) {
        List<Rule> more = new ArrayList<>();
        for (int design = 0; design < designs.sequences().size(); design++) {
            more.addAll(designs.sequences()
                    .get(design)
                    .rulesFor(assignment.sequences().get(design), assignment.rows()));
        }
        return more.toArray(Rule[]::new);
    }

    private Shuffler base() {
        if (base == null) {
            base = Shuffler.of(problem, budget);
        }
        return base;
    }

    /** Sets the conflict if what rules out this assignment rules out every cycle. */
    private void explain(Assignment assignment, Conflict found) {
        conflict = base().conflict().orElse(null);
        for (int index = 0; index < designs.sequences().size() && conflict == null; index++) {
            WilliamsDesign design = designs.sequences().get(index);
            List<Integer> sequence = assignment.sequences().get(index);
            for (WilliamsDesign.Demand demand : design.demands(sequence)) {
                if (conflict == null && tested.add(demand)) {
                    base().with(demand.rules().toArray(Rule[]::new))
                            .conflict()
                            .ifPresent(narrower -> refuse(narrower, demand.words()));
                }
            }
            // A design of up to three groups has every sequence of them.
            if (conflict == null
                    && design.groups() <= 3
                    && designs.sequences().size() == 1
                    && designs.choice() == null) {
                refuse(
                        found,
                        "the sequence "
                                + String.join(
                                        ", ",
                                        sequence.stream().map(design::name).toList()));
            }
        }
    }

    private void refuse(Conflict found, String need) {
        Map<String, Rule> byText = new LinkedHashMap<>();
        found.rules().forEach(rule -> byText.putIfAbsent(rule.text(), rule));
        conflict =
                new Conflict(List.copyOf(byText.values()), false, "counterbalancing needs " + need + " in some order");
    }
}
