package clocktower.web;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.browser.Embedded;
import clocktower.common.Budget;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.service.Service;
import clocktower.service.page.PageService;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The engine in a browser must reply as it does on the JVM, where it has the commands' threads and memory. */
@Tag(Browser.STATIC)
class EngineParityTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Service JVM = PageService.of(Embedded.examples());

    /** The first is drawn in parts, and the next by counting, rejection, a tour, a walk, a population and mixing. */
    private static final List<String> DESIGNS = List.of(
            "line of cross(block in 1..4, kind in 1..3) times 2; keep together same block; counterbalance block;"
                    + " deal iti from {2, 4} within kind",
            "line of \"L\" times 60, \"R\" times 60; runs of value: length <= 2",
            "line of 10 from 1..40; every 2: abs(a - b) > 3",
            "line of 1..4 times 12; balance every 2: a, b where a != b",
            "line of 1..8 times 16; runs of value: length <= 2; every 2: a + b != 9",
            "line of 1..20 times 4; keep 9 between same value",
            "line of 30 from 1..40; every 2: abs(a - b) in 2..7",
            "line of 1..500",
            "line of 0.5, 1.25, 2.1, 3.75, 4.2, 1e3; every 2: a / b < 3.3",
            "line of \"a\" times 9, \"b\" times 2; runs of value: length <= 2",
            "line of 1..3; every 2: prme(a + b)");

    private static final String TABLE = "Wört;Preis;Tag\nÆon;1,50;2024-02-29\n“Žluť”;2,25;2024-03-01\ne\u0301;3;\n";

    @RegisterExtension
    final Browser page = new Browser();

    private final List<List<String>> questions = new ArrayList<>();

    private void ask(String route, Map<String, ?> question) {
        questions.add(List.of(route, JSON.valueToTree(question).toString()));
    }

    private static Map<String, ?> source(String rules) {
        return Map.of("rules", rules, "files", Map.of());
    }

    private static Map<String, ?> draw(Map<String, ?> source) {
        return Map.of("source", source, "count", "4", "seed", "-7", "distinct", false, "leadIn", "1");
    }

    private static Map<String, ?> tower(int disks, int rods, String moves) {
        return Map.of("disks", "" + disks, "rods", "" + rods, "moves", moves, "start", "", "goal", "");
    }

    private static JsonNode onTheJvm(List<String> question) throws IOException {
        List<JsonObject> messages = new ArrayList<>();
        JVM.answer(question.get(0), Request.parse(question.get(1)), Budget.standard(), messages::add);
        return comparable(messages.get(messages.size() - 1).toString());
    }

    /** Classes outside a jar know no version, and an archive's times and packing are its own affair. */
    private static JsonNode comparable(String message) throws IOException {
        JsonNode reply = JSON.readTree(message.replace("(not packaged)", Embedded.version()));
        if (!reply.path("answer").asText().startsWith("UEsDB")) {
            return reply;
        }
        StringBuilder parts = new StringBuilder();
        try (var zip =
                new ZipInputStream(new ByteArrayInputStream(reply.get("answer").binaryValue()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                parts.append(entry.getName()).append(new String(zip.readAllBytes(), UTF_8));
            }
        }
        return new TextNode(parts.toString());
    }

    private void assertSameReplies(int leastAnswered) throws IOException {
        page.open("#tower");
        int answered = 0;
        for (List<String> question : questions) {
            Object reply = page.script("""
                    return import(new URL("js/carrier.js", location))
                      .then(({ carry }) => carry(...arguments, new AbortController().signal, () => {}))
                      .then(JSON.stringify);
                    """, question.toArray());
            JsonNode wanted = onTheJvm(question);
            assertThat(comparable((String) reply)).as(question.toString()).isEqualTo(wanted);
            answered += wanted.has("error") ? 0 : 1;
        }
        assertThat(answered).isGreaterThanOrEqualTo(leastAnswered);
    }

    @Test
    void aSeedGivesTheSameOrders() throws IOException {
        DESIGNS.forEach(rules -> ask("shuffle/draw", draw(source(rules))));
        ask("shuffle/report", draw(source(DESIGNS.get(0))));
        assertSameReplies(questions.size() - 1);
    }

    @Test
    void eachExampleIsSearchedInTheSameSteps() throws IOException {
        Embedded.examples().forEach((name, bytes) -> {
            if (name.endsWith(".rules")) {
                var source = source(new String(bytes, UTF_8));
                ask("search/problem", source);
                ask(
                        "search/steps",
                        Map.of(
                                "source", source, "method", "AUTO", "prefix", List.of(), "levels", 40, "skip", 0,
                                "take", 200));
            }
        });
        for (String rules : List.of(
                "ring of 1..10; up to rotation, mirror; every 3: a + b + c <= 19",
                "line of 1..7; pairs: abs(a - b) != gap",
                "ring of 1..3 times 3; up to rotation; every 2: not square(a + b + 1)")) {
            ask("search/tally", Map.of("source", source(rules), "method", "AUTO"));
        }
        assertSameReplies(questions.size());
    }

    @Test
    void tablesGoInAndOutAlike() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (Charset charset : List.of(UTF_8, UTF_16, Charset.forName("windows-1252"))) {
            files.add((TABLE + (charset.equals(UTF_8) ? ("😀".repeat(3000) + ";4;\nx").repeat(3) + ";5;\n" : ""))
                    .getBytes(charset));
        }
        var sheet = Map.of(
                "draw",
                draw(Map.of("rules", "line of file \"t\"", "files", Map.of("t", files.get(0)))),
                "format",
                "XLSX",
                "raw",
                false);
        List<JsonObject> saved = new ArrayList<>();
        JVM.answer("shuffle/file", Request.parse(JSON.writeValueAsString(sheet)), Budget.standard(), saved::add);
        byte[] workbook = JSON.readTree(saved.get(saved.size() - 1).toString())
                .get("answer")
                .binaryValue();
        files.add(workbook);
        for (byte[] file : files) {
            ask("shuffle/table", Map.of("file", "t", "header", "unstated", "files", Map.of("t", file)));
            var source = Map.of("rules", "line of file \"t\"", "files", Map.of("t", file));
            for (String format : List.of("CSV", "XLSX", "ZIP")) {
                ask("shuffle/file", Map.of("draw", draw(source), "format", format, "raw", false));
            }
        }
        int whole = questions.size();
        for (int at = 30; at < workbook.length; at += workbook.length / 25) {
            byte[] damaged = workbook.clone();
            damaged[at] ^= 0x55;
            ask("shuffle/table", Map.of("file", "t", "header", "unstated", "files", Map.of("t", damaged)));
        }
        assertSameReplies(whole);
    }

    @Test
    void towersAreSolvedProvedAndGradedAlike() throws IOException {
        ask("tower/moment", Map.of("setup", tower(64, 3, "any"), "k", "2⁶³ + 1"));
        ask("tower/moment", Map.of("setup", tower(30, 4, "any"), "k", "1\u202F000"));
        ask("tower/moment", Map.of("setup", tower(5, 4, "cyclic"), "k", "9"));
        ask("tower/proof", Map.of("setup", tower(4, 3, "cyclic"), "claim", "3ⁿ − 1"));
        int least = questions.size();
        String answers =
                Files.readString(Path.of("../formats/src/test/resources/clocktower/formats/moves/answers.txt"));
        for (String headed : answers.split("(?m)^=== (?=\\d)", -1)) {
            if (Character.isDigit(headed.charAt(0))) {
                ask(
                        "tower/mark",
                        Map.of("setup", tower(headed.charAt(0) - '0', 3, "any"), "text", headed.split("\n", 2)[1]));
            }
        }
        assertSameReplies(least + 50);
    }
}
