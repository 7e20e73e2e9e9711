package clocktower.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.problem.Items;
import clocktower.problem.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClockCommandTest {
    private static final String CONTEST_ANSWER = """
            Permutation size:    6
            Maximum triplet sum: 11
            Valid permutations:  1

            Permutation size:    9
            Maximum triplet sum: 16
            Valid permutations:  8
            """;

    @TempDir
    Path folder;

    private static Run clock(String arguments) {
        return Run.of(("clock " + arguments).split(" "));
    }

    private static int largestSum(List<Integer> face) {
        int n = face.size();
        return IntStream.range(0, n)
                .map(i -> face.get(i) + face.get((i + 1) % n) + face.get((i + 2) % n))
                .max()
                .orElseThrow();
    }

    @Test
    void gardnersClockHas261FacesAt21() {
        Run run = Run.of("clock");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("21 (proved)", "261 (exact)");
        assertThat(run.err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"3, 6, 1", "4, 9, 3", "6, 11, 1", "9, 16, 8", "15, 25, 4"}) // the sums are OEIS A066385
    @SuppressWarnings("unchecked")
    void theExampleReachesTheLeastSum(int size, int sum, String faces) {
        Map<String, Object> answer = clock(size + " --json").json();
        assertThat(answer)
                .containsEntry("maxSum", sum)
                .containsEntry("count", faces)
                .containsEntry("proved", true);
        List<Integer> example = (List<Integer>) answer.get("example");
        assertThat(example).hasSize(size).doesNotHaveDuplicates();
        assertThat(largestSum(example)).isEqualTo(sum);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exhaustive", "backtrack", "bound", "auto"})
    void everyMethodGivesTheSameCount(String method) {
        assertThat(clock("9 --max-sum 16 --json --method " + method).json())
                .containsEntry("count", "8")
                .containsKey("calls");
    }

    @Test
    void leastDoesNotCount() {
        assertThat(clock("9 --window 4 --least --json").json())
                .containsEntry("maxSum", 22)
                .doesNotContainKey("count");
    }

    @Test
    void theListHoldsEachFaceOnce() {
        List<String> faces = clock("12 --list").lines();
        assertThat(faces).hasSize(261).doesNotHaveDuplicates();
        assertThat(faces)
                .allMatch(face -> largestSum(
                                Stream.of(face.split(" ")).map(Integer::valueOf).toList())
                        == 21);
        assertThat(clock("12 --max-sum 21 --list --limit 5").lines()).isEqualTo(faces.subList(0, 5));
    }

    @Test
    void theDialShowsEveryNumberApart() {
        for (int size = 1; size <= ClockFace.MAX_SIZE; size++) {
            // Backwards, so that long numbers come where they are closest.
            List<Integer> rows = IntStream.iterate(size - 1, row -> row - 1)
                    .limit(size)
                    .boxed()
                    .toList();
            Order face = new Order(Items.range(1, size), rows);
            assertThat(ClockFace.draw(face).strip().split("\\s+"))
                    .containsExactlyInAnyOrder(face.toString().split(" "));
        }
    }

    @Test
    void aStoppedSearchDoesNotLookFinal() {
        Run count = clock("60 --max-sum 110 --time-limit 50ms");
        assertThat(count.status()).isEqualTo(3);
        assertThat(count.out()).contains("at least").doesNotContain("exact");
        Run least = clock("200 --time-limit 50ms --json");
        assertThat(least.status()).isEqualTo(3);
        assertThat(least.json()).containsEntry("proved", false).containsEntry("exact", false);
    }

    @Test
    void aCheckpointCarriesTheSearchForTheLeastSumToo() {
        String[] args = {"clock", "--json", "--checkpoint", folder.resolve("c").toString()};
        assertThat(Run.of(args).json()).containsEntry("maxSum", 21).doesNotContainKey("resumed");
        assertThat(Run.of(args).json())
                .containsEntry("maxSum", 21)
                .containsEntry("count", "261")
                .containsEntry("resumed", true)
                .containsKey("example");
    }

    @Test
    void theTableShowsTheBoundSavingCalls() throws IOException {
        Path plot = folder.resolve("calls.svg");
        List<String> csv = Run.of("clock", "--table", "8..9", "--format", "csv", "--plot", plot.toString())
                .lines();
        assertThat(csv).hasSize(3);
        assertThat(csv.get(0)).startsWith("n,max_sum,faces,exact,backtrack_calls,");
        String[] nine = csv.get(2).split(",", -1);
        assertThat(nine).startsWith("9", "16", "8", "true");
        assertThat(Long.parseLong(nine[7])).isLessThan(Long.parseLong(nine[4]));
        assertThat(Files.readString(plot)).contains("<polyline", ">backtrack<");
    }

    @Test
    void theTableGoesOnPastAMethodThatRunsOutOfTime() {
        List<String> table = clock("--table 17..18 --allowance 20ms").lines();
        assertThat(table).hasSize(3);
        assertThat(table.get(2)).contains("18", "30", "over");
    }

    @Test
    void theTableOfFacesComparesNothing() {
        assertThat(clock("--table 9..12 --faces --format csv").lines())
                .hasSize(5)
                .startsWith("n,max_sum,faces,exact", "9,16,8,true")
                .endsWith("12,21,261,true");
    }

    @Test
    void theTableOfLeastSumsIsABFile() {
        assertThat(clock("--table 3..7 --least").out()).isEqualTo("3 6\n4 9\n5 10\n6 11\n7 14\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2\n6 11\n9 16\n",
                "2\r\n\r\n 6\t11 \r\n9  16\r\n\032",
                "\uFEFF2 6 11 9 16",
                "2\n6, 11\n9,16\n0 0\n"
            })
    void contestInputIsReadAsItIsTyped(String input) {
        assertThat(Run.withInput(input, "clock", "--contest").out()).isEqualTo(CONTEST_ANSWER);
        assertThat(Run.withInput(input.replace("\uFEFF", "").getBytes(UTF_16), "clock", "--contest")
                        .out())
                .isEqualTo(CONTEST_ANSWER);
    }

    @ParameterizedTest
    @CsvSource({"'', no input", "2 6 11, number of cases", "2 6 11 2 5, case 2", "1 six 11, six"})
    void badContestInputIsRefusedBeforeAnyAnswer(String input, String cause) {
        Run run = Run.withInput(input, "clock", "--contest");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "2, at least 3",
        "twelve, twelve",
        "1000000000000, at most",
        "--window 0, --window",
        "--method fast, fast",
        "--limit 3, needs --list",
        "--list --limit -1, negative",
        "--least --max-sum 21, cannot be used with",
        "--table 9..6, empty",
        "--table 6-9, 6..15",
        "--table 6..7 --plot nowhere/calls.svg, cannot write",
        "--threads 0, threads",
        "--memory lots, 2g",
        "--time-limit soon, 30s"
    })
    void badInputIsNamed(String arguments, String cause) {
        Run run = clock(arguments);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(cause);
        assertThat(run.err().lines()).hasSizeLessThan(3);
    }
}
