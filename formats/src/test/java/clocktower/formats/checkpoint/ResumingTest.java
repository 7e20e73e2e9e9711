package clocktower.formats.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.formats.rules.RuleReader;
import clocktower.problem.Expr;
import clocktower.problem.Problem;
import clocktower.solve.Count;
import clocktower.solve.Distribution;
import clocktower.solve.Ledger;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import clocktower.solve.Split;
import clocktower.solve.StateGraph;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stops each method whenever it has saved something, and goes on from there. */
class ResumingTest {
    /** Takes every snapshot, and asks for a stop after it, and after so many parts. */
    private static final class Interrupter implements Ledger {
        final Map<Integer, BigInteger> shares = new HashMap<>();
        final Map<String, List<long[]>> saved = new HashMap<>();
        final List<List<long[]>> history = new ArrayList<>();
        Split split;
        volatile boolean stop;

        Budget budget(int run) {
            stop = false;
            return Budget.standard().withThreads(1 + run % 2).withCancellation(() -> stop);
        }

        @Override
        public Split split(Supplier<Split> fresh) {
            split = split == null ? Split.fromText(fresh.get().toText()) : split;
            return split;
        }

        @Override
        public BigInteger share(int part) {
            return shares.get(part);
        }

        @Override
        public void keep(int part, BigInteger share) {
            assertThat(shares.put(part, share)).isNull();
            stop |= shares.size() % (1 + split.size() / 5) == 0;
        }

        @Override
        public Snapshots snapshots(String name, Budget budget) {
            return new Snapshots() {
                @Override
                public Iterator<long[]> saved() {
                    return saved.getOrDefault(name, List.of()).stream()
                            .map(long[]::clone)
                            .iterator();
                }

                @Override
                public void offer(long bytes, Consumer<Consumer<long[]>> writer) {
                    List<long[]> blocks = new ArrayList<>();
                    writer.accept(block -> blocks.add(block.clone()));
                    saved.put(name, blocks);
                    history.add(blocks);
                    stop = true;
                }
            };
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            frontier            | ring of 1..16; up to rotation, mirror; every 2: prime(a + b)
            frontier            | line of 1..16; every 1: prime(a + pos)
            frontier            | line of 1..64; every 1: abs(a - pos) <= 2
            inclusion-exclusion | line of 1..14; every 2: abs(a - b) != 1
            inclusion-exclusion | line of 1..12; every 1: (a - pos) % 12 > 1
            dense-layers        | line of 1..11; every 2: (a + 2 * b + pos) % 4 > 0
            dense-layers        | line of 1..11; every 2: gcd(a, b) == 1
            dense-layers        | ring of 1..9; at 3: value > 2; every 2: a % b != 0
            dense-layers        | ring of 1..3 times 12; up to rotation, mirror; every 2: a != b
            sparse-layers       | line of 1..10; every 3: a + b + c <= 19
            sparse-layers       | line of 1..9; every 3: a + 2 * b - c <= 15
            sparse-layers       | ring of 1..11; up to rotation, mirror; every 3: a + b + c <= 21
            ranks               | line of 1..12; every 3: not (a < b and b < c)
            path-systems        | line of 1..11; require unique(every 2: abs(a - b))
            layers              | ring of 1..4 times 4; up to rotation, mirror; every 3: a != c
            layers              | line of 1..3 times 40; every 2: a + 1 != b
            parts               | line of cross(h in 1..2, v in 1..11); within h: every 2: prime(a.v + b.v + 2 * a.h - 2)
            permanent           | line of 1..16; every 1: prime(a + pos)
            masks               | line of 1..9; pairs: abs(a - b) != gap
            masks               | line of 1..9; require unique(every 1: a + pos)
            meet-in-the-middle  | line of 1..9; require total(every 2: a * b) % 11 == 3
            minors              | ring of 1..20; up to rotation, mirror; every 2: prime(a + b)
            walks               | line of 1..19; every 2: (a * a + b) % 19 < 4
            godfrey             | line of 1..11 times 2; pairs: a != b or gap == a + 1
            """)
    void aCountGoesOnFromEachStop(String method, String rules) {
        Solver solver = Solver.of(read(rules));
        BigInteger truth = solver.using(Method.DEPTH_FIRST).count().value();
        Interrupter ledger = new Interrupter();
        int runs = 0;
        Count count;
        do {
            count = solver.using(Method.named(method))
                    .within(ledger.budget(runs))
                    .count(ledger);
            assertThat(count.value()).isBetween(count.exact() ? truth : BigInteger.ZERO, truth);
            assertThat(++runs).as("each run gains something").isLessThan(150);
        } while (!count.exact());
        assertThat(runs).isGreaterThan(1);
        assertThat(count.method().label()).isEqualTo(method);

        // A cluster goes on from the same snapshots, and one machine from a cluster's.
        for (int part = 0; part < ledger.split.size(); part++) {
            StateGraph graph = part < 2 ? solver.states(ledger.split).apply(part) : null;
            if (graph != null) {
                BigInteger share = ledger.shares.remove(part);
                assertThat(graph.share(spread(graph, graph.first(), Integer.MAX_VALUE)))
                        .isEqualTo(share);
                List<long[]> last = ledger.saved.get(graph.name());
                StateGraph same = graph.with(last.get(0));
                assertThat(same.share(spread(same, last.listIterator(1), Integer.MAX_VALUE)))
                        .isEqualTo(share);
                List<long[]> halfway = new ArrayList<>(List.of(graph.layout()));
                halfway.addAll(spread(graph, graph.first(), 8));
                ledger.saved.put(graph.name(), halfway);
                assertThat(solver.count(ledger).value()).isEqualTo(truth);
            }
        }
    }

    @Test
    void aCountByValueGoesOnFromEachStopInAnyMemory() {
        Problem problem = read("ring of 1..4 times 3; up to rotation, mirror; every 3: a != c;"
                + " minimize total(every 2: 1 / (a + b) - abs(a - b))");
        Expr value = problem.objective().value();
        Distribution truth = Solver.of(problem).countBy(value);
        assertThat(truth.total()).isEqualTo(Solver.of(problem).count().value());
        assertThat(truth.counts().keySet().stream().map(each -> each.doubleValue()))
                .isSorted();
        for (long memory : new long[] {1 << 17, 1 << 24}) {
            Interrupter ledger = new Interrupter();
            int runs = 0;
            Distribution found;
            do {
                found = Solver.of(problem, ledger.budget(runs).withMemory(memory))
                        .countBy(value, ledger);
                found.counts()
                        .forEach((each, count) -> assertThat(count)
                                .isLessThanOrEqualTo(truth.counts().get(each)));
                assertThat(++runs).isLessThan(2000);
            } while (!found.exact());
            assertThat(runs).isGreaterThan(10);
            assertThat(found).isEqualTo(truth);

            StateGraph graph = Solver.of(problem).statesBy(value);
            List<long[]> late = ledger.history.get(ledger.history.size() * 9 / 10);
            assertThat(graph.distribution(spread(graph, late.listIterator(1), Integer.MAX_VALUE), true))
                    .isEqualTo(truth);
            assertThat(graph.distribution(List.of(graph.finish(late.subList(1, late.size()), Budget.standard())), true))
                    .isEqualTo(truth);
        }
    }

    /** Plays a cluster of three small machines for so many stages, and gives the blocks that are then left. */
    private static List<long[]> spread(StateGraph graph, Iterator<long[]> start, int stages) {
        List<long[]> left = new ArrayList<>();
        TreeMap<Integer, Map<Integer, List<long[]>>> levels = new TreeMap<>();
        Consumer<Map.Entry<Integer, long[]>> deal = piece -> (StateGraph.level(piece.getValue()) == StateGraph.FINISHED
                        ? left
                        : levels.computeIfAbsent(StateGraph.level(piece.getValue()), level -> new HashMap<>())
                                .computeIfAbsent(piece.getKey(), shard -> new ArrayList<>()))
                .add(piece.getValue());
        start.forEachRemaining(block -> deal.accept(Map.entry(0, block)));
        for (int stage = 0; stage < stages && !levels.isEmpty(); stage++) {
            for (List<long[]> shard : levels.pollFirstEntry().getValue().values()) {
                graph.advance(
                                shard.iterator(),
                                3,
                                Budget.standard().withThreads(1).withMemory(1 << 19))
                        .forEachRemaining(deal);
            }
        }
        levels.values().forEach(shards -> shards.values().forEach(left::addAll));
        return left;
    }

    private static Problem read(String rules) {
        return new RuleReader().statements(rules).read().problem();
    }
}
