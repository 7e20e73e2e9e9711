package clocktower.cli.hanoi;

import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Given;
import clocktower.cli.internal.GradeReport;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.Limits;
import clocktower.cli.internal.Subcommand;
import clocktower.cli.internal.Terminal;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.moves.Answer;
import clocktower.formats.moves.MoveReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = {
            "Grade a list of moves, in any common notation, also inside prose.",
            "It exits with 1 if the list is illegal or does not reach the goal."
        },
        footer = {
            "",
            "Examples:",
            "  echo 'A->B, A->C, B->C' | clocktower hanoi check 2 -",
            "  clocktower hanoi 10 --rods 4 | clocktower hanoi check 10 --rods 4 - --json",
            "  echo '{\"id\": 7, \"disks\": 1, \"answer\": \"[[1, 0, 2]]\"}' | clocktower hanoi check --batch -"
        })
final class GradeCommand implements Subcommand {
    @Parameters(
            arity = "0..2",
            paramLabel = "[N] FILE",
            hideParamSyntax = true,
            description = "How many disks, unless a state tells, and the list; - is standard input.")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private final PuzzleOptions options = new PuzzleOptions();

    @Option(names = "--first-rod", paramLabel = "0|1", description = "What the list calls rod 1, if in doubt.")
    private @Nullable Integer firstRod;

    @Option(
            names = "--batch",
            paramLabel = "FILE",
            description = "Grade JSON Lines, each with a puzzle and its answer, into a result line each.")
    private @Nullable String batch;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private final Limits limits = new Limits();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Exit run(Terminal terminal) throws IOException {
        Given given = HanoiCommand.givenBelow(spec);
        given.excludes("--batch", "N", "--rods", "--moves", "--from", "--to", "--start", "--goal");
        if (firstRod != null && firstRod != 0 && firstRod != 1) {
            throw new BadInputException("--first-rod is 0 or 1, got " + firstRod);
        }
        if (batch != null) {
            try (InputStream lines = open(batch, terminal)) {
                return new Batch(firstRod, limits.budget(terminal), terminal).grade(Input.reader(lines));
            }
        }
        Budget budget = limits.budget(terminal);
        var reader = new MoveReader(options.puzzle(disks()), budget).withFirstRod(firstRod);
        Answer answer;
        try (InputStream list = open(arguments.get(arguments.size() - 1), terminal)) {
            answer = reader.grade(list);
        }
        answer.warnings().forEach(warning -> terminal.note("warning: " + warning));
        GradeReport report = new GradeReport(answer, budget);
        if (json) {
            Json.print(terminal.out(), report::write);
        } else {
            report.lines().forEach(terminal.out()::println);
        }
        return answer.grade().solved() ? Exit.ANSWERED : Exit.NO;
    }

    private @Nullable Integer disks() {
        boolean counted = !arguments.isEmpty() && arguments.get(0).matches("-?\\d{1,9}");
        if (arguments.isEmpty() || (arguments.size() == 1 && counted && !options.hasState())) {
            throw new BadInputException("name the file with the moves, or - for standard input");
        }
        if (arguments.size() == 2 && !counted) {
            throw new BadInputException(
                    "give the number of disks, then the file; got '" + arguments.get(0) + "' first");
        }
        return arguments.size() == 2 ? Integer.valueOf(arguments.get(0)) : null;
    }

    private static InputStream open(String file, Terminal terminal) {
        return file.equals("-") ? terminal.in() : Input.open(Path.of(file));
    }
}
