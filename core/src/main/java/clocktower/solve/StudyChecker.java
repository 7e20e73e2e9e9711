package clocktower.solve;

import clocktower.common.Budget;
import clocktower.internal.semantics.Combinations;
import clocktower.internal.task.study.ChoiceDesign;
import clocktower.internal.task.study.Dealer;
import clocktower.internal.task.study.Designs;
import clocktower.internal.task.study.WilliamsDesign;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.problem.Order;
import clocktower.problem.Rule;
import clocktower.problem.SetRule;
import clocktower.problem.Study;
import clocktower.solve.Evenness.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Judges a whole set of orders, in any sequence, by counting. A set that is no multiple of a cycle passes if each count
 * lies between those of the whole cycles just below and just above it.
 */
public final class StudyChecker {
    private final Study study;
    private final Budget budget;
    private final Designs designs;
    private final Checker checker;

    private StudyChecker(Study study, Budget budget) {
        this.study = study;
        this.budget = budget;
        designs = Designs.of(study, budget);
        checker = Checker.of(study.eachOrder(), budget);
    }

    /** Refuses a study whose rules have no meaning. */
    public static StudyChecker of(Study study, Budget budget) {
        return new StudyChecker(study, budget);
    }

    /** The number of orders that is balanced; 1 if nothing is counterbalanced. */
    public int cycle() {
        return designs.cycle();
    }

    /** Judges orders as they are presented, which is with the study's {@linkplain Order#withLeadIn lead-in}. */
    public SetVerdict check(List<Order> presented) {
        int leadIn = study.leadIn();
        List<Order> orders =
                presented.stream().map(order -> order.withoutLeadIn(leadIn)).toList();
        List<Verdict> verdicts = orders.stream().map(checker::check).toList();
        List<SetVerdict.Breach> broken = new ArrayList<>();
        IntStream.range(0, orders.size())
                .filter(at -> orders.get(at).rows().size() < leadIn
                        || !orders.get(at)
                                .withLeadIn(leadIn)
                                .rows()
                                .equals(presented.get(at).rows()))
                .limit(1)
                .forEach(at -> broken.add(new SetVerdict.Breach(
                        "lead-in " + leadIn,
                        "order " + (at + 1) + " does not begin with its last "
                                + (leadIn == 1 ? "item" : leadIn + " items"))));
        for (Evenness evenness : ofSet(orders)) {
            String fault = evenness.fault();
            if (fault != null && broken.stream().noneMatch(known -> known.rule().equals(evenness.rule()))) {
                broken.add(new SetVerdict.Breach(evenness.rule(), fault));
            }
        }
        return new SetVerdict(verdicts, broken);
    }

    /** What the study's rules and its problem's {@code balance} rules count, in valid orders without their lead-in. */
    public List<Evenness> evenness(List<Order> orders) {
        List<Evenness> all = new ArrayList<>(ofSet(orders));
        for (Rule rule : study.problem().rules()) {
            Function<int[], List<LongSummaryStatistics>> spreads = Combinations.spreads(study.problem(), rule, budget);
            String where = rule instanceof Rule.Within ? "each group of each order" : "each order";
            Evenness evenness = new Evenness(rule.text(), "each combination, in " + where);
            for (Order order : orders) {
                for (LongSummaryStatistics counts :
                        spreads.apply(order.rows().stream().mapToInt(row -> row).toArray())) {
                    if (counts.getCount() > 0) {
                        Range wanted = Range.share(counts.getSum(), counts.getCount(), 1);
                        evenness = evenness.with(counts.getMin(), wanted, () -> "one comes")
                                .with(counts.getMax(), wanted, () -> "one comes");
                    }
                }
            }
            all.add(evenness);
        }
        all.removeIf(Evenness::isEmpty);
        return all;
    }

    private List<Evenness> ofSet(List<Order> orders) {
        List<Evenness> all = new ArrayList<>();
        designs.sequences().forEach(design -> all.addAll(ofSequences(design, orders)));
        ChoiceDesign choice = designs.choice();
        if (choice != null) {
            all.add(ofChoice(choice, orders));
        }
        List<SetRule.Deal> deals = study.rules(SetRule.Deal.class);
        for (int deal = 0; deal < deals.size(); deal++) {
            all.add(ofDeal(deals.get(deal), deal, orders, false));
            if (deals.get(deal).within() != null) {
                all.add(ofDeal(deals.get(deal), deal, orders, true));
            }
        }
        return all;
    }

    private static List<Evenness> ofSequences(WilliamsDesign design, List<Order> orders) {
        int groups = design.groups();
        int[][] atRank = new int[groups][groups];
        int[][] after = new int[groups][groups];
        for (Order order : orders) {
            List<Integer> sequence = design.sequenceOf(order.rows());
            for (int rank = 0; rank < sequence.size(); rank++) {
                atRank[sequence.get(rank)][rank]++;
                if (rank > 0) {
                    after[sequence.get(rank)][sequence.get(rank - 1)]++;
                }
            }
        }
        Range wanted = Range.share(orders.size(), design.cycle(), design.cycle() / groups);
        Evenness ranks = new Evenness(design.rule.text(), "each group first, second and so on, over all orders");
        Evenness steps = new Evenness(design.rule.text(), "each group directly after each other, over all orders");
        for (int group = 0; group < groups; group++) {
            String name = design.name(group);
            for (int each = 0; each < groups; each++) {
                int other = each;
                ranks = ranks.with(
                        atRank[group][other], wanted, () -> name + " is number " + (other + 1) + " among the groups");
                if (other != group) {
                    steps = steps.with(
                            after[group][other], wanted, () -> name + " comes directly after " + design.name(other));
                }
            }
        }
        return List.of(ranks, steps);
    }

    private Evenness ofChoice(ChoiceDesign design, List<Order> orders) {
        Items items = study.problem().items();
        int[] chosen = new int[items.rows().size()];
        orders.forEach(order -> order.rows().forEach(row -> chosen[row]++));
        int cycle = design.cycle().intValueExact();
        Evenness evenness = new Evenness(
                study.rules(SetRule.EvenChoice.class).get(0).text(), "each item that is a choice, over all orders");
        for (int row = 0; row < chosen.length; row++) {
            long uses = design.uses(row, cycle);
            List<Cell> cells = items.rows().get(row);
            if (uses < (long) cycle * items.copies(row)) {
                evenness = evenness.with(
                        chosen[row],
                        Range.share(orders.size(), cycle, uses),
                        () -> String.join(", ", cells.stream().map(Cell::text).toList()) + " is chosen");
            }
        }
        return evenness;
    }

    private Evenness ofDeal(SetRule.Deal deal, int index, List<Order> orders, boolean byStratum) {
        Map<String, Integer> weights = new LinkedHashMap<>();
        deal.values().forEach(value -> weights.merge(Dealer.valueOf(value), 1, Integer::sum));
        Evenness evenness = new Evenness(
                deal.text(), "each value" + (byStratum ? " for each " + deal.within() : "") + ", in each order");
        Function<Order, Order> table = StudyShuffler.tables(study.problem(), deal);
        for (int at = 0; at < orders.size(); at++) {
            Order order = orders.get(at);
            String which = "in order " + (at + 1) + ", ";
            if (order.dealt().size() <= index) {
                return unjudged(evenness, which + "there is no column " + deal.name());
            } else if (order.rows().size() != study.problem().size()) {
                // The order's own verdict tells of this.
                continue;
            }
            List<String> dealt =
                    order.dealt().get(index).stream().map(Dealer::valueOf).toList();
            for (String value : dealt) {
                if (!weights.containsKey(value)) {
                    return unjudged(evenness, which + "'" + value + "' is not one of the values");
                }
            }
            List<List<Integer>> strata = byStratum
                    ? Dealer.strata(deal, table.apply(order))
                    : List.of(IntStream.range(0, dealt.size()).boxed().toList());
            for (List<Integer> places : strata) {
                Map<String, Integer> counts = new HashMap<>();
                places.forEach(place -> counts.merge(dealt.get(place), 1, Integer::sum));
                String among = byStratum
                        ? "among the items with the " + deal.within() + " of place " + (places.get(0) + 1) + ", "
                        : "";
                for (Map.Entry<String, Integer> value : weights.entrySet()) {
                    evenness = evenness.with(
                            counts.getOrDefault(value.getKey(), 0),
                            Range.share(places.size(), deal.values().size(), value.getValue()),
                            () -> which + among + value.getKey() + " is dealt");
                }
            }
        }
        return evenness;
    }

    private static Evenness unjudged(Evenness soFar, String fault) {
        return new Evenness(soFar.rule(), soFar.counted(), soFar.asked(), soFar.reached(), fault);
    }
}
