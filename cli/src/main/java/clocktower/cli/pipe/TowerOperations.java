package clocktower.cli.pipe;

import clocktower.cli.internal.Answers;
import clocktower.cli.internal.GradeReport;
import clocktower.cli.internal.Provenance;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Numbers;
import clocktower.formats.Input;
import clocktower.formats.moves.Answer;
import clocktower.formats.moves.MoveReader;
import clocktower.service.FieldException;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.tower.AllowedMoves;
import clocktower.tower.Distance;
import clocktower.tower.Move;
import clocktower.tower.Puzzle;
import clocktower.tower.Puzzles;
import clocktower.tower.Solution;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Solving, grading and making Tower of Hanoi puzzles. A request states its puzzle as a line of a batch does. */
final class TowerOperations {
    private static final int MOVES_IN_AN_ITEM = 256;

    private record Solved(Puzzle puzzle, boolean searched, Optional<Solution> solution) {}

    /** Questions about one solution come in turn, and finding it may have taken a long search. */
    private volatile @Nullable Solved latest;

    Object solve(Request request, Budget budget) {
        Optional<Solution> solution = solution(request, budget);
        return length(
                new Distance(
                        solution.map(found -> found.length(budget)),
                        solution.map(Solution::proved).orElse(true)),
                budget);
    }

    Object move(Request request, Budget budget) {
        return numbers(solution(request, budget).orElseThrow().move(Fields.integer(request, "number"), budget));
    }

    Object state(Request request, Budget budget) {
        return solution(request, budget)
                .orElseThrow()
                .state(Fields.integer(request, "number"), budget)
                .toString();
    }

    /** Sends the moves, many in each item. */
    Object moves(Request request, Budget budget, Consumer<Object> items) {
        List<Object> batch = new ArrayList<>();
        solution(request, budget).orElseThrow().moves().forEach(move -> {
            batch.add(numbers(move));
            if (batch.size() == MOVES_IN_AN_ITEM) {
                items.accept(List.copyOf(batch));
                batch.clear();
                budget.check();
            }
        });
        items.accept(batch);
        return new JsonObject();
    }

    static Object distance(Request request, Budget budget) {
        return length(puzzle(request).distance(budget), budget);
    }

    /** Grades an {@code answer} or an {@code answerFile}. A text that cannot be graded is blamed on the first. */
    static Object check(Request request, Budget budget) {
        Integer firstRod = number(request, "firstRod");
        MoveReader reader = new MoveReader(puzzle(request), budget).withFirstRod(firstRod);
        GradeReport report = new GradeReport(
                request.has("answer")
                        ? FieldException.blaming("answer", () -> reader.grade(request.text("answer")))
                        : grade(Fields.path(request, "answerFile"), reader),
                budget);
        return Fields.object(json -> {
            report.write(json);
            json.writeStringField("text", String.join("\n", report.lines()));
        });
    }

    private static Answer grade(Path file, MoveReader reader) {
        try (InputStream list = Input.open(file)) {
            return reader.grade(list);
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + e.getMessage());
        }
    }

    /** Fewer than {@code n} only if there are no more. */
    static Object puzzles(Request request, Budget budget) {
        AllowedMoves moves = AllowedMoves.parse(request.text("moves"), request.integer("rods"));
        long seed = request.optional("seed", Request::whole).orElseGet(Provenance::anySeed);
        return Puzzles.atDistance(
                        moves,
                        request.integer("disks"),
                        Fields.integer(request, "distance"),
                        request.integer("n"),
                        seed,
                        budget)
                .stream()
                .map(puzzle -> new JsonObject()
                        .put("disks", puzzle.disks())
                        .put("rods", puzzle.rods())
                        .put("moves", moves.toString())
                        .put("start", puzzle.start().toString())
                        .put("goal", puzzle.goal().toString()))
                .toList();
    }

    private Optional<Solution> solution(Request request, Budget budget) {
        Puzzle puzzle = puzzle(request);
        boolean search = request.flag("search");
        Solved solved = latest;
        if (solved == null || solved.searched() != search || !solved.puzzle().equals(puzzle)) {
            solved = new Solved(puzzle, search, search ? puzzle.search(budget) : puzzle.solve(budget));
            latest = solved;
        }
        return solved.solution();
    }

    private static Object length(Distance distance, Budget budget) {
        String moves =
                distance.moves().map(length -> Numbers.text(length, budget)).orElse(null);
        return Fields.object(json -> Answers.writeLength(json, moves, distance.proved()));
    }

    private static List<Integer> numbers(Move move) {
        return List.of(move.disk(), move.from(), move.to());
    }

    private static Puzzle puzzle(Request request) {
        return Puzzle.builder()
                .disks(number(request, "disks"))
                .rods(number(request, "rods"))
                .moves(request.text("moves"))
                .from(number(request, "from"))
                .to(number(request, "to"))
                .start(request.optional("start", Request::text).orElse(null))
                .goal(request.optional("goal", Request::text).orElse(null))
                .build();
    }

    private static @Nullable Integer number(Request request, String name) {
        return request.optional(name, Request::integer).orElse(null);
    }
}
