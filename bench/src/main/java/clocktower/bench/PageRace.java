package clocktower.bench;

import clocktower.common.Budget;
import clocktower.common.Workers;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.service.Service;
import clocktower.service.page.PageService;
import clocktower.web.Bundle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times the static page's engine against one thread of this JVM: the same requests in turn, with the same replies. */
public final class PageRace {
    /** After a first run that compiles the code. */
    private static final int ROUNDS = 3;

    private record Work(String title, String route, JsonObject request) {}

    private static final List<Work> WORKS = List.of(
            count("the clock of 19, sums up to 32", "ring of 1..19; up to rotation, mirror; every 3: a + b + c <= 32"),
            count("13 queens", "line of 1..13; pairs: abs(a - b) != gap"),
            count("prime circles of 20", "ring of 1..20; up to rotation, mirror; every 2: prime(a + b)"),
            draw(
                    "400 trials, runs of at most 2",
                    "line of \"L\" times 200, \"R\" times 200; runs of value: length <= 2"),
            draw("40 words twice, at lags of 4 to 9", "line of 1..40 times 2; keep 4..9 between same value"));

    private PageRace() {}

    private static JsonObject source(String rules) {
        return new JsonObject().put("rules", rules).put("files", Map.of());
    }

    private static Work count(String title, String rules) {
        JsonObject request = new JsonObject()
                .put("source", source(rules))
                .put("methods", List.of("auto"))
                .put("values", Map.of())
                .put("least", "");
        return new Work("Count " + title, "search/point", request);
    }

    private static Work draw(String title, String rules) {
        JsonObject request = new JsonObject()
                .put("source", source(rules))
                .put("count", "100")
                .put("seed", "1")
                .put("distinct", false)
                .put("leadIn", "0");
        return new Work("Draw 100 orders of " + title, "shuffle/draw", request);
    }

    /** Takes the name of Chromium's or Chrome's program, if that is not {@code chromium}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path page = Path.of(System.getProperty("clocktower.root", "."), "browser/target/launcher/page");
        Service service = PageService.of(Bundle.examples());
        try (RemotePage browser = new RemotePage(page, arguments.length > 0 ? arguments[0] : "chromium")) {
            browser.ask("examples", "{}");
            System.out.println("| Work | One JVM thread | Browser | Ratio | Ratio of first runs |");
            System.out.println("|---|--:|--:|--:|--:|");
            for (Work work : WORKS) {
                race(work, service, browser);
            }
        }
    }

    private static void race(Work work, Service service, RemotePage browser) throws InterruptedException {
        double[] here = new double[1 + ROUNDS];
        double[] there = new double[1 + ROUNDS];
        String request = work.request().toString();
        for (int round = 0; round <= ROUNDS; round++) {
            List<JsonObject> messages = new ArrayList<>();
            long start = System.nanoTime();
            service.answer(
                    work.route(),
                    Request.parse(request),
                    Budget.of(Workers.inline(), PageService.MEMORY),
                    messages::add);
            String wanted = messages.get(messages.size() - 1).toString();
            long between = System.nanoTime();
            String reply = browser.ask(work.route(), request);
            here[round] = (double) (between - start) / 1e9;
            there[round] = (double) (System.nanoTime() - between) / 1e9;
            if (!reply.equals(wanted) || !reply.startsWith("{\"answer\"")) {
                throw new IllegalStateException(work.title() + ": the JVM says " + wanted + ", the browser " + reply);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f s | %.2f s | %.1f | %.1f |%n",
                work.title(),
                warm(here),
                warm(there),
                warm(there) / warm(here),
                there[0] / here[0]);
    }

    /** The median of the runs after the first. */
    private static double warm(double[] seconds) {
        return Arrays.stream(seconds).skip(1).sorted().toArray()[ROUNDS / 2];
    }
}
