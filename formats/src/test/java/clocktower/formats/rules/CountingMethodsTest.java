package clocktower.formats.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.solve.Count;
import clocktower.solve.Method;
import clocktower.solve.Plan;
import clocktower.solve.Solver;
import clocktower.solve.Split;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds every method that fits against whole permutations, on rules of its structure and on near misses. */
class CountingMethodsTest {
    private static final int SEEDS = Integer.getInteger("seeds", 1);

    /** In a rule, # is a random digit from 1 to 4, and N the number of items. */
    private static final String[] EXTRAS = {
        "at 1: value == #",
        "at 3: value != #",
        "every 1: value != pos",
        "every 2: a + b != # + 3",
        "every 2: a - b != #",
        "every 3: a + c != 7",
        "at N: value > #",
        "up to mirror",
        "up to rotation",
        "up to rotation, mirror"
    };

    @Test
    void denseLayers() {
        check(
                Method.DENSE_LAYERS,
                true,
                "every 2: gcd(a, b) == 1",
                "every 2: (a + b) % 3 != # % 3",
                "every 2: (a * # + b + pos) % 4 > 0",
                "every 2: a % b != 0",
                "every 2: a != b",
                "every 2: a * b > # + 1",
                "pairs: gap > 2 or a + b != 5");
    }

    @Test
    void sparseLayers() {
        check(
                Method.SPARSE_LAYERS,
                true,
                "every 3: a + b + c <= N + 4 + #",
                "every 3: a + b + c >= 4 + #",
                "every 3: 7 <= a + b + c and a + b + c <= 12 + #",
                "every 3: (a * # + b + c + pos) % 4 > 0",
                "every 3: a != c; every 2: a + b <= N + #",
                "every 3: a + 2 * b > c + #",
                "pairs: gap > 2 or a + b != 5",
                "pairs: gap > 3 or a + b != 5",
                "every 4: a + d != 6");
    }

    /** Large enough for several threads, stretches and bans. */
    @Test
    void sparseLayersAgreeWithSearch() {
        for (String rules : List.of(
                "ring of 1..18; up to rotation, mirror; every 3: a + b + c <= 30",
                "line of 1..15; every 3: a + b + c <= 25",
                "line of 1..14; every 3: (a * b + c) % 5 > 0",
                "ring of 1..4 times 6; up to rotation; every 3: a + b + c >= 7",
                "line of 1..3 times 20; every 3: a != b or b != c")) {
            Solver solver = solver(rules);
            assertThat(solver.using(Method.SPARSE_LAYERS).count().value())
                    .as(rules)
                    .isEqualTo(solver.using(Method.DEPTH_FIRST).count().value());
        }
    }

    @Test
    void ranks() {
        check(
                Method.RANKS,
                false,
                "every 2: (pos % 2 == 1) == (a < b)",
                "every 3: not (a < b and b < c)",
                "every 3: a < c or b > c",
                "require total(every 2: a > b) == #",
                "require total(every 3: b > max(a, c)) % 2 == 1",
                "require total(every 2: pos * (a > b)) <= # + 3",
                "every 4: a < d or b < c",
                "every 2: a < b + #");
    }

    @Test
    void masks() {
        check(
                Method.MASKS,
                false,
                "pairs: abs(a - b) != gap",
                "require unique(every 1: a + pos)",
                "require unique(every 1: a - # * pos)",
                "require unique(every 1: a + pos); require unique(every 1: pos - a)",
                "pairs: abs(a - b) != # * gap",
                "require unique(every 1: (a + # * pos) % N)",
                "pairs: (a - b - gap) % N != 0 and (a - b + gap) % N != 0",
                "require unique(pairs: gap, b - a)",
                "require unique(every 2: a - b)",
                "require unique(pairs: gap, a + b)",
                "require unique(every 1: a * pos)",
                "pairs: gap > # or abs(a - b) != gap");
    }

    @Test
    void pathSystems() {
        check(
                Method.PATH_SYSTEMS,
                false,
                "require unique(every 2: abs(a - b))",
                "require unique(every 2: (a - b) % N)",
                "require unique(every 2: (a + b) % N)",
                "require unique(every 2: (a + # * b) % N)",
                "require unique(every 2: (a * b + #) % (N - 1))",
                "require unique(every 2: a + b)");
    }

    @Test
    void meetInTheMiddle() {
        check(
                Method.MEET_IN_THE_MIDDLE,
                true,
                "require total(every 2: 1 / (a + b)) == 1",
                "require total(every 1: pos / a) % 1 == 0",
                "require total(every 2: abs(a - b)) == 10 + #",
                "require total(every 2: a * b * b) % 5 == #",
                "require total(every 1: a * pos) % 7 < #",
                "require 2 * total(every 2: a / b) % 2 == 1",
                "require total(every 1: a * pos / 2) % 3 == 1 / 2",
                "require total(every 3: a * c) % 3 == 0",
                "require total(every 2: a * b) <= 60");
    }

    @Test
    void ranksAndPathSystemsTakePins() {
        for (String rules : List.of(
                "ranks: line of 1..9; every 2: (pos % 2 == 1) == (a < b); at 1: value == 4",
                "ranks: line of 1..9; every 3: a < c or b > c; at 4: value % 2 == 0; at 9: value > 6",
                "ranks: ring of 1..8; require total(every 2: a > b) == 3; at 2: value == 8; at 5: value < 4",
                "path-systems: ring of 1..8; require unique(every 2: (a + b) % 8); at 1: value == 1",
                "path-systems: ring of 1..9; require unique(every 2: (a + b) % 9); at 4: value > 6",
                "path-systems: ring of 1..7; require unique(every 2: (a + 2 * b) % 7); at 7: value < 3")) {
            String[] asked = rules.split(": ", 2);
            Solver solver = solver(asked[1]);
            assertThat(solver.using(Method.named(asked[0])).count().value())
                    .as(rules)
                    .isEqualTo(solver.using(Method.BACKTRACK).count().value());
        }
    }

    @Test
    void countsOutgrowALong() {
        for (String rules :
                List.of("ring of 1..3 times 25; every 2: a != b", "line of 1..4 times 12; every 2: a + 1 != b")) {
            Solver solver = solver(rules);
            assertThat(solver.using(Method.DENSE_LAYERS).count().value())
                    .isEqualTo(solver.using(Method.DEPTH_FIRST).count().value());
        }
        // OEIS A000111.
        Count zigzags =
                solver("line of 1..25; every 2: (pos % 2 == 1) == (a < b)").count();
        assertThat(zigzags.value()).isEqualTo(new BigInteger("246921480190207983616"));
        assertThat(zigzags.method()).isEqualTo(Method.RANKS);
    }

    @Test
    void aStoppedMethodClaimsNoMoreThanThereIs() {
        Solver solver = solver("ring of 1..10; up to rotation, mirror; every 2: prime(a + b)");
        for (Plan plan : solver.plans()) {
            for (int looks = 1; looks < 3000; looks *= 2) {
                AtomicInteger left = new AtomicInteger(looks);
                Count count = solver.using(plan.method())
                        .within(Budget.standard().withCancellation(() -> left.decrementAndGet() < 0))
                        .count();
                assertThat(count.value().intValueExact()).isBetween(count.exact() ? 48 : 0, 48);
            }
        }
    }

    @Test
    void aMethodThatDoesNotFitIsRefused() {
        assertThatThrownBy(() -> solver("line of 1..6; every 2: prime(a + b)")
                        .using(Method.RANKS)
                        .count())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("ranks does not fit")
                .hasMessageContaining("depth-first");
    }

    private static void check(Method method, boolean repeats, String... shapes) {
        int fitted = 0;
        for (int seed = 0; seed < 30 * SEEDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            int n = 5 + random.nextInt(3);
            String items = repeats && n == 6 && random.nextBoolean() ? "1..3 times 2" : "1.." + n;
            String rules =
                    (random.nextInt(3) == 0 ? "ring of " : "line of ") + items + "; " + shapes[seed % shapes.length];
            rules += random.nextBoolean() ? "; " + EXTRAS[random.nextInt(EXTRAS.length)] : "";
            rules = rules.replace("N", "" + n).replace("#", "" + (1 + random.nextInt(4)));
            Solver solver;
            try {
                solver = solver(rules);
            } catch (BadInputException lacksTheSymmetry) {
                assertThat(rules).contains("up to");
                continue;
            }
            BigInteger truth = solver.using(Method.EXHAUSTIVE).count().value();
            for (Plan plan : solver.plans()) {
                Solver forced = solver.using(plan.method());
                assertThat(forced.count().value()).as("%s by %s", rules, plan).isEqualTo(truth);
                if (plan.method() == method) {
                    fitted++;
                    Split split = Split.fromText(forced.split().toText());
                    BigInteger sum = IntStream.range(0, split.size())
                            .mapToObj(solver.shares(split))
                            .reduce(BigInteger.ZERO, BigInteger::add);
                    assertThat(split.total(sum)).as(rules).isEqualTo(truth);
                    assertThat(forced.verify(forced.count()).agrees()).as(rules).isTrue();
                }
            }
        }
        assertThat(fitted).isGreaterThan(4);
    }

    private static Solver solver(String rules) {
        return new RuleReader().statements(rules).read().apply(Solver::of);
    }
}
