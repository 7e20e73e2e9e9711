package clocktower.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.cli.internal.Answers;
import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.Provenance;
import clocktower.cli.internal.Terminal;
import clocktower.common.Budget;
import clocktower.formats.WholeFile;
import clocktower.formats.orders.OrderFiles;
import clocktower.formats.orders.OrderFormat;
import clocktower.problem.Order;
import clocktower.solve.Conflict;
import clocktower.solve.Shuffler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports one run of {@code shuffle}: the orders and what they are worth, or why there are none. */
record Drawing(Terminal terminal, OrderFormat format, boolean asJson, Provenance provenance) {
    /** Comes before the orders, so that the seed is known even if their reader stops early. */
    void announce(Shuffler.Way way) {
        terminal.note("seed " + provenance.seed() + "; " + way.fairness().meaning());
        Integer cycle = provenance.cycle();
        if (cycle != null && cycle > 1) {
            terminal.note("counterbalanced in cycles of " + cycle
                    + " orders, each drawn among those that fit its part in the design");
            if (provenance.count() % cycle != 0) {
                terminal.note("-n " + provenance.count() + " is not a multiple of " + cycle
                        + ", so the last cycle is not whole and the set is not fully balanced");
            }
        }
    }

    /** Prints each order as it comes. If they stop coming, what was printed stands, and JSON is still well-formed. */
    void print(Supplier<Order> orders, Shuffler.Way way) throws IOException {
        terminal.keepFlushing();
        if (asJson) {
            writeJson(terminal.out(), orders, way);
            return;
        }
        for (int number = 1; number <= provenance.count(); number++) {
            Order order = orders.get();
            terminal.out().print(provenance.count() == 1 ? format.text(order) : format.text(order, number));
        }
    }

    private void writeJson(OutputStream out, Supplier<Order> orders, Shuffler.Way way) throws IOException {
        int written = 0;
        out.write("{\"orders\":[".getBytes(UTF_8));
        try {
            for (; written < provenance.count(); written++) {
                out.write(((written == 0 ? "" : ",\n") + format.json(orders.get())).getBytes(UTF_8));
            }
        } finally {
            boolean complete = written == provenance.count();
            ByteArrayOutputStream rest = new ByteArrayOutputStream();
            Json.print(rest, json -> {
                provenance.write(json, way);
                json.writeBooleanField("complete", complete);
            });
            out.write(("]," + rest.toString(UTF_8).substring("{".length())).getBytes(UTF_8));
        }
    }

    /** Saves the orders and the report, where either is asked for. */
    void save(
            List<Order> orders,
            Shuffler.Way way,
            @Nullable OrderFiles files,
            Map<Path, WholeFile.Content> report,
            boolean force)
            throws IOException {
        if (files != null) {
            // Orders that were drawn in time are saved however long that takes, so only a signal stops this.
            files.write(
                    orders,
                    out -> writeJson(out, orders.iterator()::next, way),
                    out -> provenance.writeRecord(out, way),
                    report,
                    force,
                    Budget.standard().withCancellation(terminal::isCancelled));
            terminal.note("saved " + orders.size() + (orders.size() == 1 ? " order" : " orders") + " in " + files);
        }
        for (Map.Entry<Path, WholeFile.Content> page : report.entrySet()) {
            if (files == null) {
                OrderFiles.writeAlone(page.getKey(), page.getValue(), force);
            }
            terminal.note("saved the report in " + page.getKey());
        }
    }

    Exit impossible(Conflict conflict) throws IOException {
        Answers.explanation(conflict).forEach(terminal::note);
        printNone(true, json -> Answers.write(json, conflict));
        return Exit.NO;
    }

    Exit none(Exit exit, String why) throws IOException {
        terminal.note("clocktower: " + why);
        printNone(exit != Exit.STOPPED, json -> {});
        return exit;
    }

    private void printNone(boolean complete, Json.Fields more) throws IOException {
        if (asJson) {
            Json.print(terminal.out(), json -> {
                json.writeArrayFieldStart("orders");
                json.writeEndArray();
                provenance.write(json, null);
                json.writeBooleanField("complete", complete);
                more.write(json);
            });
        }
    }
}
