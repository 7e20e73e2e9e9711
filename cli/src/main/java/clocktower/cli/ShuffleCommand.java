package clocktower.cli;

import clocktower.cli.internal.Exit;
import clocktower.cli.internal.FormulaGuard;
import clocktower.cli.internal.Limits;
import clocktower.cli.internal.Patience;
import clocktower.cli.internal.ProblemOptions;
import clocktower.cli.internal.Provenance;
import clocktower.cli.internal.Subcommand;
import clocktower.cli.internal.Terminal;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.formats.WholeFile;
import clocktower.formats.orders.OrderFiles;
import clocktower.formats.orders.OrderFormat;
import clocktower.formats.report.StudyReport;
import clocktower.formats.rules.Model;
import clocktower.problem.Order;
import clocktower.solve.Conflict;
import clocktower.solve.Shuffler;
import clocktower.solve.StudyShuffler;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "shuffle",
        description = {
            "Draw random valid orders, or name the rules that allow none.",
            "A note says whether each order was equally likely. Unless a time limit is given, each order may take a minute."
        },
        footer = {
            "",
            "Examples:",
            "  clocktower shuffle -e 'line of \"left\" times 8, \"right\" times 8; runs of value: length <= 2'",
            "  clocktower shuffle -e 'line of 1..6; every 1: value != pos' -n 3 --distinct --seed 7 --json",
            "  clocktower shuffle -e 'line of 1..9 times 5; keep 2 between same value' -n 30 --out orders.xlsx"
        })
final class ShuffleCommand implements Subcommand {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    /** The most places in all, where orders are held in memory until the last is drawn. */
    private static final long MAX_HELD = 10_000_000;

    @Mixin
    private final ProblemOptions source = new ProblemOptions();

    @Option(names = "-n", paramLabel = "K", description = "How many orders to draw (default: 1).")
    private int count = 1;

    @Option(names = "--seed", paramLabel = "S", description = "A whole number that repeats a draw (default: any).")
    private long seed = Provenance.anySeed();

    @Option(names = "--distinct", description = "Draw no order twice.")
    private boolean distinct;

    @Option(names = "--uniform", description = "Draw nothing unless each order can be made equally likely.")
    private boolean uniform;

    @Option(
            names = "--out",
            paramLabel = "PATH",
            description = "Save to a .csv, .xlsx or .json file, or to a folder with a file for each order. "
                    + "PATH.record.json tells how they were drawn.")
    private @Nullable Path out;

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "The format of a folder's files: csv (default) or xlsx.")
    private OrderFiles.@Nullable Type format;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write a page with the method, the balance and the counts.")
    private @Nullable Path report;

    @Option(names = "--lead-in", paramLabel = "K", description = "Write a ring with its last K items in front too.")
    private int leadIn;

    @Option(names = "--force", description = "Let --out and --report replace files whose content would change.")
    private boolean force;

    @Mixin
    private final FormulaGuard formulas = new FormulaGuard();

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private final Limits limits = new Limits();

    private final Patience patience = new Patience(TIME_LIMIT, System::nanoTime);

    @Override
    public Exit run(Terminal terminal) throws IOException {
        if (count < 1) {
            throw new BadInputException("-n must be at least 1, got " + count);
        }
        if (out == null && ((force && report == null) || format != null)) {
            throw new BadInputException(format == null ? "--force needs --out or --report" : "--format needs --out");
        }
        Budget budget = limits.budget(terminal, patience);
        Model model;
        try {
            model = source.read(terminal, budget).withLeadIn(leadIn);
        } catch (StoppedException e) {
            throw new StoppedException(patience.reason(e));
        }
        OrderFormat orders = model.studyOrders();
        if (isHeld(model) && (long) count * model.problem().size() > MAX_HELD) {
            throw new BadInputException(
                    model.study().isCounterbalanced()
                            ? "with counterbalancing, -n times the number of items may be at most " + MAX_HELD
                                    + "; draw fewer orders"
                            : "with --out or --distinct, -n times the number of items may be at most " + MAX_HELD
                                    + "; draw fewer orders, or print them");
        }
        OrderFiles files = out == null ? null : new OrderFiles(orders, out, format, count, model.inputs());
        if (report != null) {
            examine(report, model);
        }
        if (files == null ? !json && orders.isTable() : files.type() == OrderFiles.Type.CSV) {
            formulas.check(orders, "save as xlsx or JSON, which keep it a text");
        }
        StudyShuffler shuffler;
        try {
            shuffler = model.apply(problem -> StudyShuffler.of(model.study(), seed, budget, patience::renew));
        } catch (StoppedException e) {
            return drawing(terminal, model, null)
                    .none(
                            Exit.STOPPED,
                            patience.reason(e) + "; it is undecided whether a valid order exists. Loosen a rule"
                                    + (budget.spent() ? ", or allow more time with --time-limit" : ""));
        }
        Drawing drawing = drawing(terminal, model, shuffler.cycle());
        Optional<Conflict> conflict = shuffler.conflict();
        if (conflict.isPresent()) {
            return drawing.impossible(conflict.get());
        } else if (uniform && !shuffler.way().isUniform()) {
            return notUniform(drawing);
        } else if (isHeld(model)) {
            return drawAll(shuffler, model, drawing, files);
        }
        drawing.announce(shuffler.way());
        Iterator<Order> stream = shuffler.orders().iterator();
        try {
            // The time that a slow reader of the output takes is not the search's.
            drawing.print(
                    () -> {
                        patience.renew();
                        return stream.next();
                    },
                    shuffler.way());
        } catch (StoppedException e) {
            throw new StoppedException(patience.reason(e));
        }
        return Exit.ANSWERED;
    }

    private Drawing drawing(Terminal terminal, Model model, @Nullable Integer cycle) {
        return new Drawing(
                terminal,
                model.studyOrders(),
                json,
                new Provenance(model.origin(), source.warnings(), seed, count, distinct, cycle, leadIn));
    }

    /** Whether all orders are drawn before any is written. Under counterbalancing, only then is their fairness known. */
    private boolean isHeld(Model model) {
        return distinct || out != null || report != null || model.study().isCounterbalanced();
    }

    private void examine(Path page, Model model) {
        WholeFile.protect(page, model.inputs());
        if (!String.valueOf(page.getFileName()).matches("(?is).*\\.html?") || Files.isDirectory(page)) {
            throw new BadInputException("cannot save the report as " + page + "; name a .html file");
        } else if (out != null
                && page.toAbsolutePath().normalize().equals(out.toAbsolutePath().normalize())) {
            throw new BadInputException("--out and --report both name " + page + "; give each its own name");
        }
        StudyReport.requireRoom(model.study(), count);
    }

    private Exit drawAll(StudyShuffler shuffler, Model model, Drawing drawing, @Nullable OrderFiles files)
            throws IOException {
        List<Order> orders;
        try {
            Stream<Order> stream = distinct ? shuffler.distinctOrders() : shuffler.orders();
            Optional<BigInteger> size = distinct ? shuffler.size() : Optional.empty();
            if (size.isPresent() && size.get().compareTo(BigInteger.valueOf(count)) < 0) {
                return tooFew(drawing, size.get().intValueExact());
            }
            patience.renew();
            orders = stream.limit(count).toList();
        } catch (StoppedException e) {
            return drawing.none(
                    Exit.STOPPED,
                    patience.reason(e) + " before all " + count + " orders were drawn, so none is "
                            + (files == null ? "printed" : "saved") + "; draw fewer, or raise --time-limit");
        }
        Shuffler.Way way = shuffler.way();
        if (orders.size() < count) {
            return tooFew(drawing, orders.size());
        } else if (uniform && !way.isUniform()) {
            return notUniform(drawing);
        }
        drawing.announce(way);
        Map<Path, WholeFile.Content> page = report == null
                ? Map.of()
                : Map.of(report, StudyReport.of(model, orders, new StudyReport.Draw(seed, way, distinct))::write);
        drawing.save(orders, way, files, page, force);
        if (files == null || json) {
            drawing.print(orders.iterator()::next, way);
        }
        return Exit.ANSWERED;
    }

    private static Exit notUniform(Drawing drawing) throws IOException {
        return drawing.none(
                Exit.STOPPED,
                "an exactly uniform draw is out of reach for these rules;"
                        + " loosen one, or leave out --uniform to get valid orders that are not proved uniform");
    }

    private Exit tooFew(Drawing drawing, int size) throws IOException {
        return drawing.none(
                Exit.NO,
                "there " + (size == 1 ? "is only 1 valid order" : "are only " + size + " valid orders") + ", not "
                        + count + "; lower -n, or leave out --distinct");
    }
}
