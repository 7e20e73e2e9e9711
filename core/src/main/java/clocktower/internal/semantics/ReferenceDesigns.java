package clocktower.internal.semantics;

import clocktower.problem.Problem;
import clocktower.problem.Rule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The plain meaning of the rules of a study's design: groups, lags, pinned items and balance. */
final class ReferenceDesigns {
    private final Problem problem;
    private final Evaluator evaluator;

    ReferenceDesigns(Problem problem, Evaluator evaluator) {
        this.problem = problem;
        this.evaluator = evaluator;
    }

    ReferenceEvaluator.Test test(Rule.OnGroups rule) {
        int[] codes = Groups.codes(rule, evaluator);
        Map<Integer, List<Integer>> sources = Groups.sequences(codes, problem.items());
        Map<Integer, Line> lines = new ConcurrentHashMap<>();
        return (order, breaches) -> {
            evaluator.charge(order.length);
            for (Map.Entry<Integer, List<Integer>> group : places(codes, order).entrySet()) {
                List<Integer> places = group.getValue();
                List<Integer> source = Objects.requireNonNull(sources.get(group.getKey()));
                boolean goesOn;
                if (rule instanceof Rule.Lag lag) {
                    goesOn = lags(lag, places, order.length, breaches);
                } else if (rule instanceof Rule.InOrder) {
                    goesOn = inOrder(source, places, order, breaches);
                } else if (rule instanceof Rule.Within within
                        && breaks(places, order.length).isEmpty()) {
                    Line line = places.size() == source.size()
                            ? lines.computeIfAbsent(group.getKey(), unseen -> line(within, source))
                            : line(within, chosen(source, places, order));
                    goesOn = inside(line, fromStart(places, order.length), order, breaches);
                } else {
                    goesOn = breaks(places, order.length).stream().allMatch(ends -> breaches.found(() -> ends));
                }
                if (!goesOn) {
                    return false;
                }
            }
            return true;
        };
    }

    /** For an order's rows: each group that it holds, as a line of its own with that line's rows. */
    Function<int[], List<Groups.Ordered>> groups(Rule.Within within) {
        int[] codes = Groups.codes(within, evaluator);
        Map<Integer, List<Integer>> sources = Groups.sequences(codes, problem.items());
        return order -> places(codes, order).entrySet().stream()
                .map(group -> {
                    List<Integer> places = group.getValue();
                    List<Integer> held = chosen(Objects.requireNonNull(sources.get(group.getKey())), places, order);
                    Groups.Part part = Groups.Part.of(problem, held, List.of(within.ruleFor(held.size())));
                    return new Groups.Ordered(
                            part.line(),
                            fromStart(places, order.length).stream()
                                    .map(place -> part.rows().indexOf(order[place]))
                                    .toList());
                })
                .toList();
    }

    /** Reports each place that lacks its pinned item, or holds one that belongs elsewhere. */
    ReferenceEvaluator.Test test(Rule.InPlace rule) {
        IntPredicate meets = Groups.meets(rule.where(), evaluator);
        List<Integer> source = problem.items().sequence();
        BitSet pinned = new BitSet();
        IntStream.range(0, problem.items().rows().size()).filter(meets).forEach(pinned::set);
        return (order, breaches) -> IntStream.range(0, order.length)
                .filter(place -> order[place] != source.get(place))
                .filter(place -> pinned.get(order[place]) || pinned.get(source.get(place)))
                .allMatch(place -> breaches.found(() -> List.of(place + 1)));
    }

    ReferenceEvaluator.Test test(Rule.Balance rule) {
        Function<int[], LongSummaryStatistics> counts = Combinations.spread(problem, rule, evaluator);
        return (order, breaches) -> {
            LongSummaryStatistics spread = counts.apply(order);
            return spread.getCount() == 0 || spread.getMax() - spread.getMin() <= 1 || breaches.found(List::of);
        };
    }

    /** By group: its places, from 0 and rising. */
    private static Map<Integer, List<Integer>> places(int[] codes, int[] order) {
        Map<Integer, List<Integer>> places = new LinkedHashMap<>();
        for (int place = 0; place < order.length; place++) {
            if (codes[order[place]] != Groups.NONE) {
                places.computeIfAbsent(codes[order[place]], first -> new ArrayList<>())
                        .add(place);
            }
        }
        return places;
    }

    /** The places, from 1, of each item of a group and the next, where the others between them are a wanted number. */
    private List<List<Integer>> steps(List<Integer> places, int n, IntPredicate wanted) {
        List<List<Integer>> steps = new ArrayList<>();
        int count = problem.isRing() && places.size() > 1 ? places.size() : places.size() - 1;
        for (int i = 0; i < count; i++) {
            int from = places.get(i);
            int to = places.get((i + 1) % places.size());
            if (wanted.test(Math.floorMod(to - from, n) - 1)) {
                steps.add(List.of(from + 1, to + 1));
            }
        }
        return steps;
    }

    private boolean lags(Rule.Lag lag, List<Integer> places, int n, ReferenceEvaluator.Breaches breaches) {
        return steps(places, n, others -> others < lag.least() || others > lag.most()).stream()
                .allMatch(ends -> breaches.found(() -> ends));
    }

    /** Where other items part a group. Round a ring they must do so once. */
    private List<List<Integer>> breaks(List<Integer> places, int n) {
        List<List<Integer>> gaps = steps(places, n, others -> others > 0);
        return problem.isRing() && !gaps.isEmpty() ? gaps.subList(0, gaps.size() - 1) : gaps;
    }

    /** The places of a group that stands together, from its first item on. It may run on round a ring. */
    private static List<Integer> fromStart(List<Integer> places, int n) {
        int start = IntStream.range(1, places.size())
                .filter(i -> places.get(i) > places.get(i - 1) + 1)
                .map(places::get)
                .findFirst()
                .orElse(places.get(0));
        return IntStream.range(0, places.size()).mapToObj(i -> (start + i) % n).toList();
    }

    /** Reports the first item that does not come after those before it in the source. */
    private static boolean inOrder(
            List<Integer> source, List<Integer> places, int[] order, ReferenceEvaluator.Breaches breaches) {
        int next = 0;
        for (int i = 0; i < places.size(); i++) {
            int skipped = source.subList(next, source.size()).indexOf(order[places.get(i)]);
            if (skipped < 0) {
                List<Integer> pair = List.of(places.get(i - 1) + 1, places.get(i) + 1);
                return breaches.found(() -> pair);
            }
            next += skipped + 1;
        }
        return true;
    }

    /** Those items of a group that an order holds, in the source's sequence. */
    private static List<Integer> chosen(List<Integer> source, List<Integer> places, int[] order) {
        Map<Integer, Integer> wanted = new HashMap<>();
        places.forEach(place -> wanted.merge(order[place], 1, Integer::sum));
        return source.stream()
                .filter(row -> wanted.merge(row, -1, Integer::sum) >= 0)
                .toList();
    }

    /** A group as a line of its own, with each of its rows' numbers there. */
    private record Line(Rule rule, ReferenceEvaluator reference, Map<Integer, Integer> rowOf) {}

    private Line line(Rule.Within within, List<Integer> sequence) {
        Rule rule = within.ruleFor(sequence.size());
        Groups.Part part = Groups.Part.of(problem, sequence, List.of(rule));
        Map<Integer, Integer> rowOf = new HashMap<>();
        part.rows().forEach(row -> rowOf.put(row, rowOf.size()));
        return new Line(rule, new ReferenceEvaluator(part.line(), evaluator.budget()), rowOf);
    }

    /** A breach of the whole line is told by all of the group's places. */
    private static boolean inside(Line line, List<Integer> places, int[] order, ReferenceEvaluator.Breaches breaches) {
        int[] rows = places.stream()
                .mapToInt(place -> Objects.requireNonNull(line.rowOf().get(order[place])))
                .toArray();
        return line.reference()
                .inspect(
                        line.rule(),
                        rows,
                        inner -> breaches.found(() -> {
                            List<Integer> own = inner.get();
                            return (own.isEmpty()
                                            ? places.stream()
                                            : own.stream().map(place -> places.get(place - 1)))
                                    .map(place -> place + 1)
                                    .toList();
                        }));
    }
}
