package clocktower.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShuffleCommandTest {
    private static final String TABLE = "id;kind;mass\n007;go;101,2\n8;stop;=1+1\n9;go;3\n10;stop;4\n";
    private static final String DERANGEMENTS = "line of 1..4; every 1: value != pos";

    /** Too many subproblems to count, too few valid orders to meet one by chance, and too long for a check. */
    private static final String ONLY_MIXED = "line of 1..2000 times 3; keep 30 between same value";

    @TempDir
    Path folder;

    private String rules;

    @BeforeEach
    void saveTheProblem() throws IOException {
        Files.writeString(folder.resolve("trials.csv"), TABLE);
        rules = Files.writeString(folder.resolve("p.rules"), "line of file \"trials.csv\"; every 2: a.kind != b.kind")
                .toString();
    }

    private static Run shuffle(String statements, String flags) {
        return Run.of(Stream.concat(Stream.of("shuffle", "-e", statements), Stream.of(flags.split(" ", -1)))
                .toArray(String[]::new));
    }

    private Run save(String name, int count) {
        return Run.of("shuffle", rules, "--seed=1", "-n=" + count, "--out", path(name));
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    @Test
    void aTableComesBackAsItWasTyped() {
        Run run = Run.of("shuffle", rules);
        assertThat(run.lines())
                .startsWith("id;kind;mass")
                .containsExactlyInAnyOrderElementsOf(TABLE.lines().toList());
        assertThat(Run.withInput(run.out(), "check", rules, "--order", "-").lines())
                .containsExactly("valid");
        assertThat(run.err()).contains("exactly uniform");
    }

    @Test
    void severalOrdersMakeOneNumberedTable() {
        assertThat(Run.of("shuffle", rules, "-n", "2").lines())
                .map(line -> line.substring(0, line.indexOf(';')))
                .containsExactly("order", "1", "1", "1", "1", "2", "2", "2", "2");
    }

    @Test
    void theSeedThatIsReportedRepeatsTheDraw() {
        Run first = shuffle("line of 1..30", "-n 2");
        String seed = first.err().replaceFirst("(?s)seed (\\d+);.*", "$1");
        assertThat(shuffle("line of 1..30", "-n 5 --threads 1 --seed " + seed).out())
                .startsWith(first.out())
                .hasLineCount(5);
        assertThat(shuffle("line of 1..30", "-n 2").out()).isNotEqualTo(first.out());
    }

    @Test
    void jsonHoldsTheOrdersAndTheirWorth() {
        assertThat(shuffle("line of 1, 2; at 1: a == 2", "-n 2 --seed -5 --json")
                        .json())
                .containsAllEntriesOf(Map.of(
                        "orders",
                        List.of(List.of(2, 1), List.of(2, 1)),
                        "uniform",
                        true,
                        "fairness",
                        "exact",
                        "warnings",
                        List.of(),
                        "seed",
                        "-5",
                        "complete",
                        true))
                .containsKeys("method", "version");
    }

    @Test
    void aJsonFileHoldsWhatIsPrintedAndTheRecordWhatItCameFrom() throws IOException {
        Run run = Run.of("shuffle", rules, "--seed=1", "-n=2", "-Dunused=3", "--json", "--out", path("all.json"));
        assertThat(folder.resolve("all.json")).hasContent(run.out());
        assertThat(run.out()).contains("-D unused is not used");
        assertThat(Files.readString(folder.resolve("all.json.record.json")))
                .contains("\"seed\": \"1\"", "a.kind != b.kind", "\"unused\": \"3\"", "\"file\": \"trials.csv\"")
                .contains("4c4abf7ec121c2b287c4fb51b66a2cdce47811bcd50fc77ebec239e85a1cc56d");
    }

    @Test
    void aTextThatASpreadsheetWouldRunGoesIntoCsvOnlyOnRequest() {
        String words = "line of '=1+1', -2";
        assertThat(shuffle(words, "--out " + path("x.csv")).err()).contains("'=1+1'", "--raw");
        assertThat(folder.resolve("x.csv")).doesNotExist();
        assertThat(List.of("x.xlsx", "x.json", "x.csv --raw", "x --format xlsx"))
                .allMatch(
                        flags -> shuffle(words, "--out " + folder + "/" + flags).status() == 0);
        assertThat(Run.of("check", "-e", words, "--order", path("x")).lines()).containsExactly("valid");
    }

    @Test
    void anArgumentThatWasNoTextInTheLocaleIsRefused() {
        Run run = shuffle("line of '\uFFFD', '\uFFFD', 'a'", "--json");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("no text in this locale");
    }

    @Test
    void distinctOrdersRunOutAtTheirNumber() {
        assertThat(shuffle(DERANGEMENTS, "-n 9 --distinct").lines()).hasSize(9).doesNotHaveDuplicates();
        Run more = shuffle(DERANGEMENTS, "-n 10 --distinct");
        assertThat(more.status()).isEqualTo(1);
        assertThat(more.out()).isEmpty();
        assertThat(more.err()).contains("only 9 valid orders");
    }

    @Test
    void anImpossibleProblemNamesOnlyTheRulesAtFault() {
        Run run = shuffle("line of 1..5; at 1: a == 3; every 2: a + b > 2; at 2: a == 3", "--json --out " + path("x"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("at 1: a == 3", "at 2: a == 3").doesNotContain("every 2");
        assertThat(run.json()).containsEntry("orders", List.of()).containsKey("conflict");
        assertThat(folder.resolve("x")).doesNotExist();
    }

    @Test
    void aDrawThatIsNotProvedUniformSaysSoAndCanBeRefused() {
        Run mixed = shuffle(ONLY_MIXED, "--seed 1 --json");
        assertThat(mixed.json()).containsEntry("uniform", false);
        assertThat(mixed.err()).contains("of unknown fairness");
        assertThat(Run.withInput(mixed.out(), "check", "-e", ONLY_MIXED, "--order", "-")
                        .status())
                .isZero();
        Run refused = shuffle(ONLY_MIXED, "--uniform");
        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.out()).isEmpty();
    }

    @Test
    void withNoTimeItIsUndecided() {
        Run run = shuffle(ONLY_MIXED, "--time-limit 1ms --json --out " + path("x.csv"));
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("undecided");
        assertThat(run.json()).containsEntry("complete", false);
        assertThat(folder.resolve("x.csv")).doesNotExist();
    }

    @Test
    void eachParticipantsFileIsThatOrderOfTheSeed() throws IOException {
        assertThat(save("lists", 3)).extracting(Run::status, Run::out).containsExactly(0, "");
        List<String> printed = Run.of("shuffle", rules, "--seed=1", "-n=3").lines();
        for (int number = 1; number <= 3; number++) {
            assertThat(Files.readAllLines(folder.resolve("lists/order-00" + number + ".csv")))
                    .containsExactlyElementsOf(Stream.concat(
                                    Stream.of(printed.get(0)),
                                    printed.stream().skip(4 * number - 3).limit(4))
                            .map(line -> line.substring(line.indexOf(';') + 1))
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"all.csv", "new/all.XLSX"})
    void aSavedFilePassesTheCheck(String name) {
        assertThat(save(name, 2).err()).contains("saved 2 orders in " + path(name));
        assertThat(Run.of("check", rules, "--order", path(name)).lines())
                .containsExactly("order 1: valid", "order 2: valid");
    }

    @ParameterizedTest
    @CsvSource({
        "trials.csv, 1, 2, is an input",
        "p.rules, 1, 2, is an input",
        "orders.tsv, 1, 2, name a .csv",
        "lists, 0, 2, at least 1",
        "lists, 10001, 2, at most 10000",
        "all.xlsx, 300000, 2, rows of a sheet",
        "all.csv, 3000000, 2, draw fewer",
        "trials.csv/all.csv, 1, 3, cannot write"
    })
    void whatCannotBeSavedChangesNothing(String name, int count, int status, String reason) {
        Run run = save(name, count);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(reason);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("trials.csv", "p.rules");
        assertThat(folder.resolve("trials.csv")).hasContent(TABLE);
    }
}
