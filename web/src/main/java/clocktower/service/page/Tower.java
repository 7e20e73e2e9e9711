package clocktower.service.page;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.formats.moves.MoveNumber;
import clocktower.service.FieldException;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.tower.AllowedMoves;
import clocktower.tower.Move;
import clocktower.tower.Puzzle;
import clocktower.tower.Solution;
import clocktower.tower.State;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers for playing a tower and for watching its solution. */
final class Tower {
    private static final int MOST_DISKS = 100;

    /** Long enough to prove most distances, and short enough to wait for after each move. */
    private static final Duration GLANCE = Duration.ofMillis(300);

    /** A puzzle as it was typed. A blank start or goal is a whole tower. */
    record Setup(String disks, String rods, String moves, String start, String goal) {
        static Setup read(Request request) {
            return new Setup(
                    request.text("disks"),
                    request.text("rods"),
                    request.text("moves"),
                    request.text("start"),
                    request.text("goal"));
        }

        Puzzle puzzle() {
            int count = (int) FieldException.whole("disks", "the number of disks", disks, 1, MOST_DISKS);
            int last = (int) FieldException.whole("rods", "the number of rods", rods, 3, AllowedMoves.MAX_RODS);
            AllowedMoves allowed = FieldException.blaming("custom", () -> AllowedMoves.parse(moves, last));
            State first = state("start", start, last).orElse(null);
            State end = state("goal", goal, last).orElse(null);
            State given = first != null ? first : end;
            if (given != null && given.disks() != count) {
                String name = first != null ? "start" : "goal";
                throw new FieldException(
                        "disks",
                        "the " + name + " has " + given.disks() + " disks, not " + count
                                + "; change it too, or clear it");
            }
            return FieldException.blaming(
                    "goal",
                    () -> new Puzzle(
                            allowed,
                            first != null ? first : State.tower(count, 1),
                            end != null ? end : State.tower(count, last)));
        }

        private static Optional<State> state(String field, String typed, int rods) {
            if (typed.isBlank()) {
                return Optional.empty();
            }
            State state = FieldException.blaming(field, () -> State.parse(typed));
            int highest = IntStream.rangeClosed(1, state.disks())
                    .map(state::rodOf)
                    .max()
                    .orElse(1);
            if (highest > rods) {
                throw new FieldException(field, "the " + field + " names rod " + highest + ", but there are " + rods);
            }
            return Optional.of(state);
        }
    }

    /** A play-back asks for each move apart, and its solution may have taken a long search. */
    private volatile @Nullable Solution watched;

    /** The puzzle in a request's {@code setup}. */
    static Puzzle puzzle(Request request) {
        return Setup.read(request.object("setup")).puzzle();
    }

    static JsonObject json(Move move) {
        return new JsonObject()
                .put("disk", move.disk())
                .put("from", move.from())
                .put("to", move.to());
    }

    /** The reach has, for each rod, those that a disk may go to from it. */
    static JsonObject layout(Setup setup) {
        Puzzle puzzle = setup.puzzle();
        List<List<Integer>> reach = IntStream.rangeClosed(1, puzzle.rods())
                .mapToObj(rod -> targets(puzzle.moves(), rod))
                .toList();
        return new JsonObject()
                .put("start", puzzle.start().toString())
                .put("goal", puzzle.goal().toString())
                .put("reach", reach);
    }

    private static List<Integer> targets(AllowedMoves moves, int from) {
        return IntStream.rangeClosed(1, moves.rods())
                .filter(to -> moves.allows(from, to))
                .boxed()
                .toList();
    }

    /** The distance to the goal and the first move, if there is a way. A quick answer may be an upper bound. */
    static JsonObject advise(Request request, Budget budget) {
        boolean quick = request.flag("quick");
        Puzzle rest = puzzle(request).startingAt(State.parse(request.text("state")));
        Optional<Solution> found;
        try {
            found = rest.solveOrBound(quick ? budget.withTimeLimit(GLANCE) : budget);
        } catch (StoppedException noBound) {
            if (!quick) {
                throw noBound;
            }
            found = rest.solveOrBound(budget);
        }
        if (found.isEmpty()) {
            return new JsonObject().put("proved", true);
        }
        Solution way = found.get();
        return new JsonObject()
                .put("distance", way.length())
                .put("proved", way.proved())
                .put("move", way.length().signum() > 0 ? json(way.move(BigInteger.ONE)) : null);
    }

    /** The solution after k moves, or at its end if k is past it. */
    JsonObject moment(Request request, Budget budget) {
        String typed = request.text("k");
        BigInteger wanted = FieldException.blaming("move", () -> MoveNumber.read(typed));
        Solution solution = solve(puzzle(request), budget);
        BigInteger length = solution.length();
        BigInteger k = wanted.min(length);
        return new JsonObject()
                .put("k", k)
                .put("past", !k.equals(wanted))
                .put("length", length)
                .put("proved", solution.proved())
                .put("state", solution.state(k).toString())
                .put("move", k.signum() > 0 ? json(solution.move(k)) : null)
                .put("recursion", length.signum() > 0 ? Recursion.at(solution, k.max(BigInteger.ONE)) : null);
    }

    private Solution solve(Puzzle puzzle, Budget budget) {
        Solution solution = watched;
        if (solution == null || !solution.puzzle().equals(puzzle)) {
            solution = puzzle.solveOrBound(budget)
                    .orElseThrow(() -> new BadInputException("with these moves there is no way to the goal"));
            watched = solution;
        }
        return solution;
    }
}
