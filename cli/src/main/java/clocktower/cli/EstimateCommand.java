package clocktower.cli;

import clocktower.cli.internal.Answers;
import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.Limits;
import clocktower.cli.internal.ProblemOptions;
import clocktower.cli.internal.Subcommand;
import clocktower.cli.internal.Terminal;
import clocktower.cli.internal.Units;
import clocktower.common.Budget;
import clocktower.solve.Estimate;
import clocktower.solve.Solver;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "estimate",
        description = {
            "Estimate a problem's count, and how long counting would take.",
            "It probes at random until --time-limit, 5s unless given."
        },
        footer = {"", "Examples:", "  clocktower estimate -e 'line of 1..20; pairs: abs(a - b) != gap' --time-limit 1s"
        })
final class EstimateCommand implements Subcommand {
    @Mixin
    private final ProblemOptions source = new ProblemOptions();

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private final Limits limits = new Limits();

    @Override
    public Exit run(Terminal terminal) throws IOException {
        Budget budget = limits.budget(terminal);
        Estimate estimate = source.read(terminal, budget)
                .apply(problem -> Solver.of(problem, budget))
                .estimate();
        if (json) {
            Json.print(terminal.out(), fields -> Answers.write(fields, estimate));
        } else {
            String threads = budget.threads() + (budget.threads() == 1 ? " thread" : " threads");
            terminal.out().println(count(estimate));
            String time = estimate.time() == null
                    ? "unknown (no probe had time to finish)"
                    : "about " + Units.text(estimate.time());
            terminal.out().println("Time to count on " + threads + ": " + time);
        }
        // The time limit is how an estimate is meant to end; only a signal cuts it short.
        return Exit.of(!terminal.isCancelled(), budget);
    }

    private static String count(Estimate estimate) {
        if (estimate.worth() == Estimate.Worth.EXACT) {
            return "Count: " + estimate.count() + " (exact)";
        }
        if (estimate.high() == null) {
            String least = estimate.low().signum() > 0 ? "; at least " + estimate.low() : "";
            return "Count: unknown (the probes saw too few solutions to tell" + least + ")";
        }
        return "Likely count: " + rough(estimate.count(), RoundingMode.HALF_EVEN) + " (95% interval "
                + rough(estimate.low(), RoundingMode.FLOOR) + " to " + rough(estimate.high(), RoundingMode.CEILING)
                + ")";
    }

    /** Four digits, so that an estimate does not look like a count. */
    private static String rough(BigInteger number, RoundingMode way) {
        BigDecimal rounded = new BigDecimal(number, new MathContext(4, way));
        return rounded.scale() > -4
                ? rounded.toPlainString()
                : rounded.toString().replace("E+", "e");
    }
}
