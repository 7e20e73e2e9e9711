package clocktower.cli;

import clocktower.cli.Experiment.Format;
import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Given;
import clocktower.cli.internal.Limits;
import clocktower.cli.internal.Range;
import clocktower.cli.internal.Subcommand;
import clocktower.cli.internal.Terminal;
import clocktower.cli.internal.Units;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.checkpoint.Checkpoint;
import clocktower.formats.orders.OrderFormat;
import clocktower.problem.Problem;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
        name = "clock",
        description = {
            "Put 1..N round a circle so that the largest sum of three neighbours is least.",
            "Faces are counted up to rotation and mirror."
        },
        footer = {
            "",
            "Examples:",
            "  clocktower clock",
            "  clocktower clock 11 --max-sum 20 --method bound",
            "  clocktower clock 9 --window 4 --list --limit 3",
            "  clocktower clock --table 6..10 --plot calls.svg",
            "  printf '2\\n6 11\\n12 21\\n' | clocktower clock --contest"
        })
final class ClockCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "N", description = "How many numbers (default: 12).")
    private long size = 12;

    @Option(names = "--max-sum", paramLabel = "M", description = "Take the faces with no sum above M.")
    private @Nullable Long maxSum;

    @Option(names = "--least", description = "Find the least largest sum and one face, without counting.")
    private boolean least;

    @Option(names = "--list", description = "Print the faces, one a line.")
    private boolean list;

    @Option(names = "--limit", paramLabel = "K", description = "With --list: at most K faces.")
    private @Nullable BigInteger limit;

    @Option(names = "--window", paramLabel = "K", description = "Sum K neighbours (default: 3).")
    private int window = 3;

    @Option(names = "--method", paramLabel = "METHOD", description = "exhaustive, backtrack, bound or auto (default).")
    private Method method = Method.AUTO;

    @Option(names = "--table", paramLabel = "FROM..TO", description = "Compare the methods at each N's least sum.")
    private @Nullable String table;

    @Option(names = "--faces", description = "With --table: count the faces once, without comparing methods.")
    private boolean faces;

    @Option(names = "--format", paramLabel = "FORMAT", description = "With --table: text (default) or csv.")
    private Format format = Format.TEXT;

    @Option(names = "--plot", paramLabel = "FILE.svg", description = "With --table: draw the calls.")
    private @Nullable Path plot;

    @Option(
            names = "--allowance",
            paramLabel = "TIME",
            converter = Units.Time.class,
            description = "With --table: the time for each cell (default: 10s).")
    private @Nullable Duration allowance;

    @Option(names = "--contest", description = "Read the number of cases, then 'N MaxSum' pairs, and count each.")
    private boolean contest;

    @Option(names = "--checkpoint", paramLabel = "FILE", description = "Keep finished work there, and go on from it.")
    private @Nullable Path checkpoint;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private final Limits limits = new Limits();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Exit run(Terminal terminal) throws IOException {
        refuseIdleOptions(spec.commandLine().getParseResult());
        if (contest) {
            return new Contest(terminal, window).answer(method, limits.budget(terminal), terminal.out());
        }
        if (table != null) {
            return table(table, terminal);
        }
        Clock clock = Clock.of(size, window);
        Budget budget = limits.budget(terminal);
        if (list) {
            Listing listing = new Listing(BigInteger.ZERO, limit, json);
            Problem problem = clock.within(maxSum == null ? clock.leastSum(budget) : maxSum);
            return listing.print(
                    Solver.of(problem).using(method).within(budget), OrderFormat.of(problem.items()), terminal);
        }
        try (Checkpoint saved = checkpoint == null ? null : Checkpoint.open(checkpoint)) {
            ClockAnswer answer = new ClockAnswer(clock, method, budget, saved);
            if (maxSum != null) {
                answer.countWithin(maxSum);
            } else if (least) {
                answer.findLeast(method);
            } else {
                answer.findLeastAndCount();
            }
            if (json) {
                answer.printJson(terminal.out());
            } else {
                answer.printText(terminal.out());
            }
            return Exit.of(answer.isComplete(), budget);
        }
    }

    private Exit table(String sizes, Terminal terminal) throws IOException {
        Range range = Range.parse(sizes)
                .or(() -> Range.parse(sizes + ".." + sizes))
                .orElseThrow(() -> new BadInputException("--table takes a range such as 6..15, got '" + sizes + "'"));
        List<Clock> clocks =
                range.values().stream().map(n -> Clock.of(n, window)).toList();
        Set<Method> methods =
                least || faces ? Set.of() : EnumSet.of(Method.BACKTRACK, Method.BOUND, Method.AUTO, method);
        CallsPlot calls = plot == null ? null : new CallsPlot(plot, "N");
        return new ClockTable(List.copyOf(methods), faces ? method : null, json ? null : format, terminal)
                .run(clocks, limits.budget(terminal), allowance, calls);
    }

    private static void refuseIdleOptions(ParseResult parsed) {
        Given given = new Given(parsed);
        given.needs("--list", "--limit");
        given.needs("--table", "--faces", "--format", "--plot", "--allowance");
        given.excludes("--contest", "N", "--max-sum", "--least", "--list", "--table", "--checkpoint", "--json");
        given.excludes("--table", "N", "--max-sum", "--list", "--checkpoint");
        given.excludes("--least", "--max-sum", "--list", "--plot", "--allowance", "--checkpoint");
        given.excludes("--faces", "--least", "--plot", "--allowance");
        given.excludes("--list", "--checkpoint");
        given.excludes("--json", "--format");
    }
}
