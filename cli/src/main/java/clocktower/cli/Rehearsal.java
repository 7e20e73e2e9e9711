package clocktower.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.cli.internal.Runner;
import clocktower.cli.internal.Terminal;
import clocktower.formats.Input;
import clocktower.formats.rules.Model;
import clocktower.formats.rules.RuleReader;
import clocktower.problem.Order;
import clocktower.solve.Solver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** Runs typical commands unseen. The start script has Java archive the classes that they load, to start faster. */
final class Rehearsal {
    private static final String[][] COMMANDS = {
        {"--help"},
        {"hanoi", "4"},
        {"hanoi", "6", "--rods", "4", "--count", "--json"},
        {"hanoi", "--rods", "4", "--start", "1231231231", "--goal", "4321432143", "--count"},
        {"clock", "9"},
        {"clock", "9", "--max-sum", "17", "--json", "--time-limit", "5s", "--memory", "64m"},
        {"count", "-e", "let n = 8; ring of 1..n; up to rotation, mirror; every 2: prime(a + b)", "-D", "n=6"},
        {"clock", "15", "--max-sum", "26"},
        {"list", "-e", "line of 1..6; pairs: abs(a - b) != gap"},
        {"best", "-e", "line of 1..5; require unique(every 2: a - b); maximize total(every 2: a * b)"},
        {"shuffle", "-e", "line of \"A\" times 3, \"B\" times 3; runs of value: length <= 2"},
    };

    /** One of each structure. Counting them by every method that fits loads what a planned count does. */
    private static final String[] STRUCTURES = {
        "ring of 1..8; up to rotation, mirror; every 2: prime(a + b)",
        "ring of 1..8; every 3: a + b + c <= 16",
        "line of 1..6; every 1: a != pos",
        "line of 1..6; every 3: a < c",
        "line of 1..6; pairs: abs(a - b) != gap",
        "line of 1..4 times 2; up to mirror; pairs: a == b -> gap == a + 1",
        "line of 1..6; require unique(every 2: abs(a - b))",
        "line of 1..6; require total(every 2: a * b) == 50",
    };

    private Rehearsal() {}

    public static void main(String[] unused) throws IOException {
        OutputStream nowhere = OutputStream.nullOutputStream();
        for (String[] args : COMMANDS) {
            Runner.run(Commands.parserFor(args), new Terminal(InputStream.nullInputStream(), nowhere, nowhere), args);
        }
        for (String rules : STRUCTURES) {
            Solver solver = new RuleReader().statements(rules).read().apply(Solver::of);
            solver.plans().forEach(plan -> solver.using(plan.method()).count());
        }
        Model model = table("word,soa\nred,0.50\n".getBytes(UTF_8));
        ByteArrayOutputStream workbook = new ByteArrayOutputStream();
        model.orders().writeXlsx(List.of(new Order(model.problem().items(), List.of(0))), workbook);
        table(workbook.toByteArray());
    }

    private static Model table(byte[] file) {
        return new RuleReader()
                .statements("rehearsal", "line of file 'table'", name -> Input.of(name, file))
                .read();
    }
}
