package clocktower.cli;

import clocktower.cli.internal.Answers;
import clocktower.cli.internal.Exit;
import clocktower.cli.internal.FormulaGuard;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.Limits;
import clocktower.cli.internal.ProblemOptions;
import clocktower.cli.internal.Subcommand;
import clocktower.cli.internal.Terminal;
import clocktower.cli.internal.Units;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Numbers;
import clocktower.formats.rules.Model;
import clocktower.problem.Objective;
import clocktower.solve.Best;
import clocktower.solve.Solver;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.numbers.fraction.BigFraction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "best",
        description = {
            "Find the best value of a problem's objective, and an order that reaches it.",
            "Standard error shows the best value so far; on a terminal, also the bound and the gap."
        },
        footer = {
            "",
            "Examples:",
            "  clocktower best -e 'ring of 1..10; minimize highest(every 3: a + b + c)'",
            "  clocktower best -e 'line of 1..8; maximize total(every 2: a * b)' --time-limit 30s --json"
        })
final class BestCommand implements Subcommand {

    private static final int BRIEF_LENGTH = 13;

    @Mixin
    private final ProblemOptions source = new ProblemOptions();

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private final FormulaGuard formulas = new FormulaGuard();

    @Mixin
    private final Limits limits = new Limits();

    @Override
    public Exit run(Terminal terminal) throws IOException {
        AtomicReference<String> standing = new AtomicReference<>("");
        Budget budget = limits.budget(terminal, standing::get);
        Model model = source.read(terminal, budget);
        Objective objective = model.problem().objective();
        if (objective == null) {
            throw new BadInputException(
                    "best needs an objective; add a statement such as 'minimize highest(every 3: a + b + c)'");
        }

        if (!json && model.orders().isTable()) {
            formulas.check(model.orders(), "use --json, which keeps it a text");
        }

        long start = System.nanoTime();
        Best best = model.apply(problem -> Solver.of(problem, budget))
                .best(
                        better -> {
                            terminal.extendGrace();
                            standing.set(standing(better));
                            // A screen shows the standing in one line; a log keeps each step.
                            if (better.value() != null && !terminal.isInteractive()) {
                                Duration time = Duration.ofNanos(System.nanoTime() - start);
                                terminal.note("found " + Numbers.text(better.value()) + " after " + Units.text(time));
                            }
                        },
                        tighter -> standing.set(standing(tighter)));
        if (json) {
            Json.print(terminal.out(), fields -> Answers.write(fields, best, model.orders()::json));
        } else {
            terminal.out().println(summary(best, objective));
            if (best.order() != null) {
                terminal.out().print(model.orders().text(best.order()));
            }
        }
        return best.proved() && best.order() == null ? Exit.NO : Exit.of(best.proved(), budget);
    }

    /** The start of the progress line. The gap is the share of the best value by which a better one could differ. */
    static String standing(Best best) {
        BigFraction value = best.value();
        BigFraction bound = best.bound();
        String line = (value == null ? "no order yet, " : "best " + brief(value) + ", ")
                + (bound == null ? "" : "bound " + brief(bound) + ", ");
        if (value == null || bound == null || value.signum() == 0) {
            return line;
        }
        return line
                + String.format(
                        Locale.ROOT,
                        "gap %.2f%%, ",
                        Math.ceil(Math.abs(value.subtract(bound).divide(value).doubleValue()) * 1e4) / 100);
    }

    /** The line must not wrap, so a long number is rounded. */
    private static String brief(BigFraction number) {
        String exact = Numbers.text(number);
        return exact.length() <= BRIEF_LENGTH ? exact : String.format(Locale.ROOT, "~%.7g", number.doubleValue());
    }

    private static String summary(Best best, Objective objective) {
        String bound = best.bound() == null
                ? "no bound is proved"
                : "no order is " + (objective.maximize() ? "above " : "below ") + Numbers.text(best.bound());
        if (best.value() == null) {
            return best.proved() ? "No valid order exists (proved)" : "No valid order found yet (" + bound + ")";
        }
        String value = Numbers.text(best.value());
        return best.proved() ? "Best value: " + value + " (proved)" : "Best found: " + value + " (" + bound + ")";
    }
}
