package clocktower.service.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.service.Operation;
import clocktower.service.Request;
import clocktower.service.Service;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The table of the page's operations. It is all that a browser build compiles. */
public final class PageService {
    /** How long each carrier lets a request work. */
    public static final Duration TIME = Duration.ofMinutes(1);

    /** The most that each carrier gives a request for its tables, in bytes. */
    public static final long MEMORY = 256L << 20;

    private static final String RULES = ".rules";

    private final Map<String, byte[]> examples;
    private final Map<String, Operation> operations = new HashMap<>();

    private PageService(Map<String, byte[]> examples) {
        this.examples = examples;
        Tower tower = new Tower();
        offer("examples", (request, budget) -> exampleRules());
        offer("search/problem", (request, budget) -> Outline.of(Source.read(request, examples), budget));
        offer("search/steps", (request, budget) -> Steps.record(Steps.Question.read(request, source(request)), budget));
        offer("search/tally", (request, budget) -> Comparison.tally(request, source(request), budget));
        offer("search/point", (request, budget) -> Comparison.point(request, source(request), budget));
        offer("tower/puzzle", (request, budget) -> Tower.layout(Tower.Setup.read(request)));
        offer("tower/advice", Tower::advise);
        offer("tower/moment", tower::moment);
        offer("tower/mark", Mark::of);
        offer("tower/proof", (request, budget) -> Lesson.of(request));
        offer("shuffle/table", (request, budget) -> Sheet.of(request, Source.files(request, examples), budget));
        offer("shuffle/items", (request, budget) -> Sheet.ofRules(Source.read(request, examples), budget));
        offer("shuffle/draw", (request, budget) -> draw(request, budget).preview());
        offer("shuffle/report", (request, budget) -> draw(request, budget).reportInParts());
        offer(
                "shuffle/file",
                (request, budget) -> draw(request.object("draw"), budget)
                        .file(request.choice("format", Draw.Format.values()), request.flag("raw")));
    }

    /** With these examples, by file name: the rules files that the page offers, and the tables that they name. */
    public static Service of(Map<String, byte[]> examples) {
        return new Service(new PageService(Map.copyOf(examples)).operations);
    }

    private void offer(String name, BiFunction<Request, Budget, Object> work) {
        operations.put(name, (request, budget, items) -> {
            try {
                return work.apply(request, budget);
            } catch (StoppedException stopped) {
                throw new StoppedException(
                        stopped.getMessage() + ". The command line can take more time and memory than the page.");
            }
        });
    }

    private Source source(Request request) {
        return Source.read(request.object("source"), examples);
    }

    private Draw draw(Request request, Budget budget) {
        return new Draw(Draw.Question.read(request, source(request)), budget);
    }

    private Map<String, String> exampleRules() {
        Map<String, String> texts = new TreeMap<>();
        examples.forEach((name, bytes) -> {
            if (name.endsWith(RULES)) {
                texts.put(name.substring(0, name.length() - RULES.length()), new String(bytes, UTF_8));
            }
        });
        return texts;
    }
}
