package clocktower.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each source and each way of reading an order, through each command. The counts are from a separate brute force. */
class LanguageTest {
    private static final List<String> SHAPES =
            List.of("line of", "ring of", "up to mirror; line of", "up to rotation, mirror; ring of");
    private static final Map<String, String> FILES = Map.of(
            "jobs.csv", "job,team,hours,due\ncut,x,3,5\ndrill,x,2,4\nfile,y,4,12\nglue,y,1,9\npaint,z,2,14\n",
            "setup.csv", ",cut,drill,file,glue,paint\ncut,0\ndrill,3,0\nfile,5,2,0\nglue,9,7,1,0\npaint,4,6,8,2,0\n",
            "roads.csv", "from,to\n1,2\n2,3\n3,4\n4,5\n5,6\n6,1\n1,4\n2,5\n3,1\n");
    private static final String JOBS = "file \"jobs.csv\"; let setup = matrix \"setup.csv\"; ";
    private static final String VERSIONS = "one per n from cross(n in 1..4, side in {\"L\", \"R\"}); ";
    private static final String STEPS = "total(every 2: abs(a - b))";
    private static final String SETUPS = "total(every 2: setup(a, b))";
    private static final String SIDES = "total(every 2: (a.side == b.side) * a.n * b.n)";

    @TempDir
    Path folder;

    static Stream<Arguments> problems() {
        return Stream.of(
                        shapes(
                                "4 from 1..6; let road = edges \"roads.csv\"; every 2: road(a, b)",
                                STEPS,
                                66,
                                40,
                                33,
                                5),
                        shapes("4 from 1..6; let road = arcs \"roads.csv\"; every 2: road(a, b)", STEPS, 15, 8),
                        shapes(
                                "4 from 1..3 times 2; let light(w) = w <= 6; every 3: light(sum(value))",
                                STEPS,
                                27,
                                18,
                                15,
                                4),
                        shapes(VERSIONS + "every 2: a.side != b.side or abs(a.n - b.n) > 1", SIDES, 156, 112, 78, 14),
                        shapes("one per team from " + JOBS + "every 2: setup(a, b) < 8", SETUPS, 12, 6, 6, 1),
                        shapes(JOBS + "require " + SETUPS + " <= 20", "highest(every 2: setup(a, b))", 74, 30, 37, 3),
                        shapes(
                                "cross(side in {\"A\", \"B\"}, n in 1..3) where side == \"A\" or n in {1, 2}; every 2: a.n != b.n",
                                SIDES,
                                48,
                                40,
                                24,
                                4),
                        shapes(
                                JOBS + "places file \"jobs.csv\"; every 1: team != place_team",
                                "total(every 1: hours * place_due)",
                                16,
                                16),
                        shapes(
                                "4 from " + JOBS
                                        + "places cross(row in 1..2, seat in 1..2); every 1: hours >= place_row; "
                                        + "pairs: a.place_row == b.place_row -> a.hours != b.hours",
                                SETUPS,
                                56),
                        shapes(
                                "5 from 1..3 times 2; column up = previous(value) != \"\" and value > previous(value); "
                                        + "runs of up: up -> length <= 1",
                                "total(every 1: up * value)",
                                72,
                                60),
                        shapes(
                                "4 from " + JOBS
                                        + "column t = if(pos == 1, 0, previous(t) + setup(previous(job), job)); "
                                        + "every 1: t <= due",
                                "highest(every 1: t)",
                                11),
                        shapes(
                                JOBS + "column done = before(sum(hours)) + hours; every 1: done <= due",
                                "total(every 1: done)",
                                3),
                        shapes(
                                "4 from 1..5; every 1: after(count(value > a)) <= 2 and (pos == 4 or after(min(value)) <= 3)",
                                "total(every 1: after(sum(value)))",
                                58),
                        shapes("4 from 1..6; any 3: not (a < c and c < b)", "total(any 3: a < b and b < c)", 210),
                        shapes(
                                VERSIONS + "require total(any 3: a.side == c.side and a.side != b.side) == 2",
                                SIDES,
                                192,
                                -1,
                                96))
                .flatMap(List::stream);
    }

    /** There is a count for each of the first shapes, or -1 where the rules have no meaning. */
    private static List<Arguments> shapes(String rules, String value, int... counts) {
        List<Arguments> all = new ArrayList<>();
        for (int shape = 0; shape < counts.length; shape++) {
            if (counts[shape] >= 0) {
                all.add(Arguments.of(SHAPES.get(shape) + " " + rules, value, counts[shape]));
            }
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("problems")
    void allCommandsAgree(String rules, String value, int count) throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Files.writeString(folder.resolve("p.rules"), rules + "; minimize " + value);

        assertThat(run("count", "--verify").lines()).containsExactly("" + count);
        assertThat(run("estimate", "--json").json()).containsEntry("count", "" + count);
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(run("count", "--checkpoint", path("saved")).lines()).containsExactly("" + count);
        }

        Run list = run("list");
        assertThat(list.lines()).hasSize(count).doesNotHaveDuplicates();
        assertThat(run("list", "--skip", "" + count / 2).lines())
                .isEqualTo(list.lines().subList(count / 2, count));
        List<Integer> values = values(check(list));
        Map<Integer, Integer> times = new TreeMap<>();
        values.forEach(each -> times.merge(each, 1, Integer::sum));
        assertThat(run("count", "--by", value).lines())
                .isEqualTo(times.keySet().stream()
                        .map(each -> each + " " + times.get(each))
                        .toList());

        Run best = run("best", "--json");
        assertThat(best.json()).containsEntry("value", "" + Collections.min(values));
        assertThat(values(check(best))).containsExactly(Collections.min(values));
        assertThat(values(check(run("shuffle", "--seed", "1", "--distinct", "-n", "" + count))))
                .containsExactlyInAnyOrderElementsOf(values);
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private Run run(String command, String... options) {
        Run run = Run.of(Stream.concat(Stream.of(command, path("p.rules"), "--threads", "1"), Stream.of(options))
                .toArray(String[]::new));
        assertThat(run.status()).as(run.toString()).isZero();
        return run;
    }

    private Map<String, Object> check(Run orders) {
        Run run = Run.withInput(orders.out(), "check", path("p.rules"), "--order", "-", "--json");
        assertThat(run.status()).as(run.toString()).isZero();
        return run.json();
    }

    private static List<Integer> values(Map<String, Object> checked) {
        List<?> orders = (List<?>) checked.getOrDefault("orders", List.of(checked));
        return orders.stream()
                .map(order -> Integer.valueOf((String) ((Map<?, ?>) order).get("value")))
                .toList();
    }
}
