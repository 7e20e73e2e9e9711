package clocktower.cli.hanoi;

import clocktower.cli.internal.Answers;
import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Given;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.Limits;
import clocktower.cli.internal.Output;
import clocktower.cli.internal.Subcommand;
import clocktower.cli.internal.Terminal;
import clocktower.common.Budget;
import clocktower.common.Numbers;
import clocktower.formats.moves.MoveFormat;
import clocktower.formats.moves.MoveNumber;
import clocktower.tower.Distance;
import clocktower.tower.Move;
import clocktower.tower.Puzzle;
import clocktower.tower.Solution;
import clocktower.tower.State;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Solves a puzzle. */
@Command(
        name = "hanoi",
        description = {
            "Solve the Tower of Hanoi, on any rods, between any states and under any allowed moves.",
            "Rods count from 1, and disk 1 is the smallest."
        },
        subcommands = {GradeCommand.class, PuzzlesCommand.class, ProveCommand.class},
        footer = {
            "",
            "Examples:",
            "  clocktower hanoi 3",
            "  clocktower hanoi 64 --rods 4 --count",
            "  clocktower hanoi 64 --move 1000000000000",
            "  clocktower hanoi --start 122 --goal 211 --format pairs",
            "  clocktower hanoi 5 --rods 4 --moves cyclic --count --json"
        })
public final class HanoiCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "N", description = "How many disks; not needed with a state.")
    private @Nullable Integer disks;

    @Mixin
    private final PuzzleOptions options = new PuzzleOptions();

    @Option(names = "--count", description = "Print only the number of moves.")
    private boolean count;

    @Option(names = "--move", paramLabel = "K", description = "Print only the K-th move, as in 1000, 1e18 or 2^63.")
    private @Nullable String moveNumber;

    @Option(names = "--state", paramLabel = "K", description = "Print only the state after K moves.")
    private @Nullable String stateNumber;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), pairs, json or csv.")
    private MoveFormat format = MoveFormat.TEXT;

    @Option(names = "--json", description = "Print one JSON object, as --format json does.")
    private boolean json;

    @Option(names = "--search", description = "Search even for a whole tower, to prove it shortest on 5 or more rods.")
    private boolean search;

    @Mixin
    private final Limits limits = new Limits();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Exit run(Terminal terminal) throws IOException {
        Given given = new Given(spec.commandLine().getParseResult());
        given.excludes("--count", "--move", "--state");
        given.excludes("--move", "--state");
        if (format != MoveFormat.JSON) {
            given.excludes("--json", "--format");
        }
        format = json ? MoveFormat.JSON : format;
        BigInteger move = moveNumber == null ? null : MoveNumber.read(moveNumber);
        BigInteger state = stateNumber == null ? null : MoveNumber.read(stateNumber);
        Puzzle puzzle = options.puzzle(disks);
        Budget budget = limits.budget(terminal);
        if (count && !search) {
            return printCount(puzzle.distance(budget), terminal, budget);
        }
        Solution solution = (search ? puzzle.search(budget) : puzzle.solve(budget)).orElse(null);
        if (solution == null || count) {
            return printCount(
                    new Distance(Optional.ofNullable(solution).map(Solution::length), true), terminal, budget);
        }
        noteUnlessProved(solution.proved(), terminal);
        if (move != null) {
            printMove(move, solution, terminal.out(), budget);
        } else if (state != null) {
            printState(state, solution, terminal.out(), budget);
        } else {
            format.write(solution, terminal.out(), budget);
        }
        return Exit.ANSWERED;
    }

    private Exit printCount(Distance distance, Terminal terminal, Budget budget) throws IOException {
        String moves =
                distance.moves().map(length -> Numbers.text(length, budget)).orElse(null);
        if (format == MoveFormat.JSON) {
            Json.print(terminal.out(), fields -> Answers.writeLength(fields, moves, distance.proved()));
        } else {
            terminal.out().println(moves == null ? "There is no way to the goal (proved)" : moves);
        }
        noteUnlessProved(distance.proved(), terminal);
        return moves == null ? Exit.NO : Exit.ANSWERED;
    }

    private void printMove(BigInteger number, Solution solution, Output out, Budget budget) throws IOException {
        Move move = solution.move(number, budget);
        if (format != MoveFormat.JSON) {
            out.println(format.line(number, move));
            return;
        }
        Json.print(out, fields -> Answers.write(fields, number, move, solution.proved()));
    }

    private void printState(BigInteger number, Solution solution, Output out, Budget budget) throws IOException {
        State state = solution.state(number, budget);
        if (format != MoveFormat.JSON) {
            out.println(state.toString());
            return;
        }
        Json.print(out, fields -> Answers.write(fields, number, state, solution.proved()));
    }

    private void noteUnlessProved(boolean proved, Terminal terminal) {
        if (!proved && format != MoveFormat.JSON) {
            terminal.note("note: this is the shortest solution known (Frame-Stewart), but not proved shortest");
        }
    }

    /** Options before a lower command's name would go to this one, and be lost. */
    static Given givenBelow(CommandSpec below) {
        new Given(below.parent().commandLine().getParseResult()).refuseAll("write it after '" + below.name() + "'");
        return new Given(below.commandLine().getParseResult());
    }
}
