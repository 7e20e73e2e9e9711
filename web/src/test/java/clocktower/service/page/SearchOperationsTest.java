package clocktower.service.page;

import static clocktower.service.page.Asker.CLOCK;
import static clocktower.service.page.Asker.SHARED;
import static clocktower.service.page.Asker.source;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.solve.Method;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SearchOperationsTest {
    private static final String SMALL_CLOCK = "ring of 1..7; up to rotation, mirror; every 3: a + b + c <= 14";

    private static JsonNode steps(String rules, Method method, List<Integer> prefix, int levels, int skip, int take) {
        return SHARED.answer("search/steps", new Steps.Question(source(rules), method, prefix, levels, skip, take));
    }

    @Test
    void everyExampleCanBeSearched() {
        JsonNode examples = SHARED.answer("examples", Map.of());
        assertThat(examples.fieldNames()).toIterable().contains("clock", "queens");
        examples.forEachEntry((name, rules) -> assertThat(
                        steps(rules.asText(), Method.BOUND, List.of(), 99, 0, 5).get("steps"))
                .as(name)
                .hasSize(5));
    }

    @Test
    void aRuleNamesUploadsAndExamplesButNoPath(@TempDir Path folder) throws IOException {
        Path table = Files.writeString(folder.resolve("mine.csv"), "name,n\nx,1\ny,2\n");
        for (String name : List.of(table.toString(), "../examples/cars.csv", "pom.xml")) {
            assertThat(SHARED.error("search/problem", source("line of file \"" + name + "\"")))
                    .contains("the page has not been given a file");
        }
        Source uploaded = source("line of file \"mine.csv\"", "mine.csv", Files.readString(table));
        assertThat(SHARED.answer("search/problem", uploaded).at("/labels/rows")).hasToString("[[\"x\"],[\"y\"]]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ring of 1..5 | ring",
                "line of 1..5; every 2: a != b + 1 | row",
                "line of 1..5; pairs: abs(a - b) != gap | board",
                "line of 1..5; require unique(pairs: gap, b - a) | board",
                "line of 1..4 times 2; pairs: a == b -> gap == a + 1 | row"
            })
    void theShapeSuitsTheProblem(String rules, String shape) {
        assertThat(SHARED.answer("search/problem", source(rules)).get("shape").asText())
                .isEqualTo(shape);
    }

    @Test
    void aFaultInARuleIsPointedAt() {
        assertThat(SHARED.error("search/problem", source("line of 1..3\nevery 2: a < limt")))
                .contains("limt", "^");
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void pagesJoinUpToTheWholeSearch(Method method) {
        JsonNode whole = steps(SMALL_CLOCK, method, List.of(), 99, 0, 50_000);
        List<JsonNode> joined = new ArrayList<>();
        JsonNode page;
        do {
            page = steps(
                    SMALL_CLOCK,
                    method,
                    List.of(),
                    99,
                    joined.size(),
                    whole.get("steps").size() / 3);
            page.get("steps").forEach(joined::add);
        } while (!page.has("count"));
        assertThat(joined).containsExactlyElementsOf(whole.get("steps"));
        assertThat(page.get("count")).isEqualTo(whole.get("count"));
    }

    @Test
    void aSubtreeOpensWithTheFiguresThatItHadWhileFolded() {
        String queens = "line of 1..8; pairs: abs(a - b) != gap";
        JsonNode top = steps(queens, Method.BACKTRACK, List.of(), 1, 0, 100).get("steps");
        // The solutions with the first queen in each column, and then all of them.
        assertThat(top.findValuesAsText("solutions")).containsExactly("4", "8", "16", "18", "18", "16", "8", "4", "92");
        JsonNode opened = steps(queens, Method.BACKTRACK, List.of(0), 1, 0, 100).get("steps");
        assertThat(opened.get(opened.size() - 1)).isEqualTo(top.get(1));
    }

    @Test
    void aWholePermutationIsRefusedWithThePlacesAtFault() {
        JsonNode page = steps("line of 1..4; every 2: a + b < 7", Method.EXHAUSTIVE, List.of(), 99, 0, 10);
        assertThat(page.findValuesAsText("detail")).startsWith("places 3..4: it fails for 3, 4");
    }

    @Test
    void aTallyAccountsForEachCall() {
        JsonNode tally = SHARED.answer("search/tally", new Asker.TallyQuestion(source(CLOCK), Method.BOUND));
        long belowRoot = tally.at("/tree/callsByPlace")
                .valueStream()
                .mapToLong(JsonNode::asLong)
                .sum();
        assertThat(tally.at("/count/value").asText()).isEqualTo("261");
        assertThat(tally.at("/tree/calls").asLong()).isEqualTo(belowRoot + 1);
        assertThat(tally.at("/tree/cuts/forward bound").asLong()).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"9, 21, 16", "9, 3, 16", "6, 11, 11"})
    void aPointOfTheChartIsAtTheLeastLimitFromAnyGuess(long n, long guess, long least) {
        JsonNode point = point(Map.of("n", n, "limit", guess));
        assertThat(point.get("least").asLong()).isEqualTo(least);
        assertThat(point.at("/counts/0/value")).isEqualTo(point.at("/counts/1/value"));
        assertThat(point.at("/counts/0/calls").asLong())
                .isLessThan(point.at("/counts/1/calls").asLong());
    }

    @ParameterizedTest
    @CsvSource({"queens, AUTO", "langford, BOUND"})
    void theTableAndTheChartGiveTheCallsOfACount(String example, Method method) {
        Source source = source(Asker.example(example));
        long calls = Source.solver(
                        source.model(Budget.untimed()),
                        method,
                        Budget.standard().withThreads(1))
                .count()
                .calls();
        JsonNode tally = SHARED.answer("search/tally", new Asker.TallyQuestion(source, method));
        JsonNode point = SHARED.answer("search/point", new Asker.PointQuestion(source, List.of(method), Map.of(), ""));
        assertThat(List.of(
                        tally.at("/count/calls").asLong(),
                        point.at("/counts/0/calls").asLong()))
                .containsOnly(calls);
    }

    @Test
    void aSizeThatMakesNoProblemHasNoPoint() {
        assertThat(point(Map.of("n", 2L, "limit", 21L)).get("counts")).isEmpty();
    }

    private static JsonNode point(Map<String, Long> values) {
        Source clock = source(Asker.example("clock"));
        List<Method> methods = List.of(Method.BOUND, Method.BACKTRACK);
        return SHARED.answer("search/point", new Asker.PointQuestion(clock, methods, values, "limit"));
    }
}
