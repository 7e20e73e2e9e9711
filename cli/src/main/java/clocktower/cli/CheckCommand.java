package clocktower.cli;

import clocktower.cli.internal.CheckReport;
import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.ProblemOptions;
import clocktower.cli.internal.SavedOrders;
import clocktower.cli.internal.Subcommand;
import clocktower.cli.internal.Terminal;
import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.orders.OrderFormat;
import clocktower.formats.rules.Model;
import clocktower.problem.Order;
import clocktower.solve.SetVerdict;
import clocktower.solve.StudyChecker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = {
            "Check orders against a problem's rules, and the whole set against its counterbalancing.",
            "It reads whatever list, best and shuffle print, and exits with 1 if an order is not valid."
        },
        footer = {
            "",
            "Examples:",
            "  echo 2 4 1 3 | clocktower check -e 'line of 1..4; pairs: abs(a - b) != gap' --order -",
            "  clocktower list -e 'line of 1..3' | clocktower check -e 'line of 1..3' --order - --json"
        })
final class CheckCommand implements Subcommand {

    @Mixin
    private final ProblemOptions source = new ProblemOptions();

    @Option(
            names = "--order",
            required = true,
            paramLabel = "FILE",
            description = "The orders to check: a file, a folder of CSV or xlsx files, or - for standard input.")
    private Path file = Path.of("-");

    @Option(
            names = "--lead-in",
            paramLabel = "K",
            description = "Each ring is written with its last K items in front too.")
    private int leadIn;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Override
    public Exit run(Terminal terminal) throws IOException {
        Model model = source.read(terminal, Budget.untimed()).withLeadIn(leadIn);
        StudyChecker checker = model.apply(problem -> StudyChecker.of(model.study(), Budget.untimed()));
        OrderFormat format = model.studyOrders();
        List<Order> orders = file.toString().equals("-")
                ? SavedOrders.read(Input.of("standard input", terminal.in()), format)
                : SavedOrders.read(file, format);
        SetVerdict found = checker.check(orders);
        CheckReport report = new CheckReport(found.orders(), found.broken(), format);
        if (orders.size() % checker.cycle() != 0) {
            terminal.note("a balanced cycle has " + checker.cycle() + " orders, and " + orders.size()
                    + " is not a multiple of that; the last cycle is judged as far as it goes");
        }
        if (json) {
            Json.print(terminal.out(), report::write);
        } else {
            report.print(terminal.out()::println);
        }
        return report.valid() ? Exit.ANSWERED : Exit.NO;
    }
}
