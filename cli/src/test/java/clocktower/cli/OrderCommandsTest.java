package clocktower.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands list, best, check, estimate and compare. */
class OrderCommandsTest {
    private static final String QUEENS = "let n = 8; line of 1..n; pairs: abs(a - b) != gap"; // OEIS A000170

    @TempDir
    Path folder;

    @Test
    void skipAndLimitCutAStretchFromTheList() {
        List<String> all = Run.of("list", "-e", QUEENS).lines();
        assertThat(all).hasSize(92).doesNotHaveDuplicates();
        assertThat(Run.of("list", "-e", QUEENS, "--skip", "10", "--limit", "3").lines())
                .isEqualTo(all.subList(10, 13));
        assertThat(Run.of("list", "-e", QUEENS, "--skip", "92"))
                .isEqualTo(new Run(0, "", "there is no order after the first 92\n"));
    }

    @Test
    void aStoppedListIsStillOneJsonObject() {
        Run run = Run.of("list", "-e", QUEENS, "-Dn=20", "--json", "--time-limit", "50ms");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.json()).containsEntry("complete", false);
    }

    @Test
    void checkAcceptsWhatListPrints() {
        for (Run list : List.of(Run.of("list", "-e", QUEENS), Run.of("list", "-e", QUEENS, "--json"))) {
            Run check = Run.withInput(list.out(), "check", "-e", QUEENS, "--order", "-");
            assertThat(check.status()).isZero();
            assertThat(check.lines()).hasSize(92).endsWith("order 92: valid");
        }
    }

    @Test
    void checkReadsTheFolderThatShuffleWrites() {
        String saved = folder.toString();
        assertThat(Run.of("check", "-e", QUEENS, "--order", saved).err()).contains("no .csv or .xlsx file");
        Run.of("shuffle", "-e", QUEENS, "-n", "2", "--out", saved);
        assertThat(Run.of("check", "-e", QUEENS, "--order", saved))
                .isEqualTo(new Run(0, "order 1: valid\norder 2: valid\n", ""));
    }

    @Test
    void checkNamesEachBrokenRuleWithItsPlaces() {
        String rules = "line of 1..4; every 2: a + b < 5; at 1: a == 1; maximize total(every 2: a / b)";
        Run run = Run.withInput("1 2 3 4", "check", "-e", rules, "--order", "-");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.lines())
                .containsExactly(
                        "not valid", "  breaks 'every 2: a + b < 5' at places 2, 3; 3, 4", "  objective: 23/12");
        assertThat(Run.withInput("1 2 2 4", "check", "-e", rules, "--order", "-", "--json")
                        .json())
                .containsEntry("valid", false)
                .containsEntry("missing", List.of("3"))
                .containsEntry("extra", List.of("2"));
    }

    @Test
    void checkAgreesWithBestOnATable() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "id;mass\n007;1,5\nB b;2\nC;4\nD;8\n");
        String rules = Files.writeString(
                        folder.resolve("t.rules"), "line of file \"t.csv\"; minimize highest(every 2: sum(mass))")
                .toString();
        Run best = Run.of("best", rules);
        assertThat(best.out() + best.err()).contains("9.5 (proved)", "id;mass", "007;1,5");
        Run json = Run.of("best", rules, "--json");
        assertThat(json.json()).containsEntry("value", "9.5").containsEntry("proved", true);
        for (Run answer : List.of(best, json)) {
            assertThat(Run.withInput(answer.out(), "check", rules, "--order", "-", "--json")
                            .json())
                    .containsEntry("valid", true)
                    .containsEntry("value", "9.5");
        }
    }

    @Test
    void bestSaysWhenThereIsNoOrderOrNoObjective() {
        assertThat(Run.of("best", "-e", QUEENS, "-Dn=3", "-e", "minimize total(at 1: a)")
                        .status())
                .isEqualTo(1);
        assertThat(Run.of("best", "-e", QUEENS).err()).contains("needs an objective");
    }

    @Test
    void bestPutsNoFormulaIntoCsvUnasked() {
        String rules = "line of cross(word in {\"=1+1\", \"up\"}, size in 1..2); minimize total(at 1: size)";
        Run refused = Run.of("best", "-e", rules);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("'=1+1'", "--json", "--raw");
        assertThat(Run.of("best", "-e", rules, "--raw").out()).contains("\n=1+1,1\n");
        assertThat(Run.of("best", "-e", rules, "--json").json()).containsEntry("value", "1");
    }

    @Test
    void aStoppedBestIsNotProved() {
        String hard = "ring of 1..60; minimize highest(every 3: a * b + b * c % 17)";
        Run run = Run.of("best", "-e", hard, "--time-limit", "1s", "--json");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.json()).containsEntry("proved", false).containsKey("bound");
    }

    @Test
    void anEstimateEndsWellAtItsTimeLimit() {
        Run run = Run.of("estimate", "-e", QUEENS, "-Dn=19", "--time-limit", "1500ms", "--json");
        assertThat(run.status()).isZero();
        Map<String, Object> estimate = run.json();
        assertThat(estimate).containsEntry("exact", false).containsKeys("high", "seconds");
        assertThat(new BigInteger((String) estimate.get("low")))
                .isLessThanOrEqualTo(new BigInteger((String) estimate.get("count")));
        assertThat(Run.of("estimate", "-e", QUEENS).out()).contains("92 (exact)");
    }

    @Test
    void compareShowsEachMethodWithItsCuts() {
        Run run = Run.of("compare", "-e", "ring of 1..8; up to rotation, mirror; every 3: a + b + c <= 15");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("exhaustive", "backtrack", "bound", "auto", "every 3: a + b + c <= 15");
    }

    @Test
    void compareDrawsWellFormedPlots() throws Exception {
        for (String terms : List.of("-Dn=6", "-Dn=4..6")) {
            Path plot = folder.resolve("calls.svg");
            Run run = Run.of("compare", "-e", QUEENS, terms, "--format", "csv", "--plot", plot.toString());
            assertThat(run.out()).contains("method,count,exact,calls", "backtrack,4,true,");
            var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(plot.toFile());
            assertThat(svg.getDocumentElement().getTextContent()).contains("log scale", "exhaustive", "auto");
        }
    }

    @Test
    void aComparisonInWhichNoMethodFinishesIsIncomplete() {
        Run run = Run.of("compare", "-e", QUEENS, "-Dn=22", "--allowance", "20ms", "--json");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("\"exact\":false").doesNotContain("\"exact\":true");
    }
}
