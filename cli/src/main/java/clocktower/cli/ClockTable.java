package clocktower.cli;

import clocktower.cli.Experiment.Format;
import clocktower.cli.Experiment.Trial;
import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.Output;
import clocktower.cli.internal.Terminal;
import clocktower.common.Budget;
import clocktower.solve.Best;
import clocktower.solve.Count;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The table of Rolfe and Purdom's paper: for each clock, its least sum and the cost of counting there by each method. */
final class ClockTable {
    /** With no faces, a row is only the least sum. */
    private record Row(int size, long maxSum, @Nullable Count faces, List<Trial> trials) {
        boolean isExact() {
            return faces == null || faces.exact();
        }
    }

    private final List<Method> methods;

    /** Counts the faces where no methods are compared; null to leave them out. */
    private final @Nullable Method counter;

    private final List<Row> rows = new ArrayList<>();
    private final Terminal terminal;

    /** Null for JSON, which is printed at the end. */
    private final @Nullable Format format;

    ClockTable(List<Method> methods, @Nullable Method counter, @Nullable Format format, Terminal terminal) {
        this.counter = counter;
        this.methods = methods;
        this.format = format;
        this.terminal = terminal;
    }

    Exit run(List<Clock> clocks, Budget budget, @Nullable Duration allowance, @Nullable CallsPlot plot)
            throws IOException {
        Experiment experiment = new Experiment(budget, allowance, (long) clocks.size() * methods.size());
        printHeader(terminal.out());
        for (Clock clock : clocks) {
            Best least = clock.least(Method.AUTO, budget);
            if (!least.proved() || least.value() == null) {
                break;
            }
            long maxSum = least.value().longValue();
            List<Trial> trials = methods.stream()
                    .map(method -> experiment.run(Solver.of(clock.within(maxSum)), method))
                    .toList();
            Count faces = counter != null
                    ? Solver.of(clock.within(maxSum))
                            .using(counter)
                            .within(budget)
                            .count()
                    : trials.isEmpty() ? null : Experiment.bestKnown(trials);
            Row row = new Row(clock.size(), maxSum, faces, trials);
            rows.add(row);
            print(row, terminal.out());
        }
        boolean exact = rows.size() == clocks.size() && rows.stream().allMatch(Row::isExact);
        if (format == null) {
            Json.print(terminal.out(), json -> write(json, exact));
        }
        if (plot != null) {
            rows.forEach(row -> plot.add(Integer.toString(row.size()), row.trials()));
            plot.write();
        }
        return experiment.end(exact, terminal);
    }

    private void printHeader(Output out) {
        boolean counts = counter != null || !methods.isEmpty();
        if (format == Format.CSV) {
            out.print(counts ? "n,max_sum,faces,exact" : "n,max_sum");
            for (Method method : methods) {
                out.print(",%1$s_calls,%1$s_seconds,%1$s_finished".formatted(Experiment.name(method)));
            }
            out.println("");
        } else if (format == Format.TEXT && counts) {
            out.print(start("N", "least sum", "faces"));
            methods.forEach(method -> out.print(cell(Experiment.name(method) + " calls", "time")));
            out.println("");
        }
        out.flush();
    }

    private void print(Row row, Output out) {
        if (format == null) {
            return;
        }
        Count faces = row.faces();
        if (faces == null) {
            out.print(row.size() + (format == Format.CSV ? "," : " ") + row.maxSum());
        } else if (format == Format.CSV) {
            out.print(row.size() + "," + row.maxSum() + "," + faces.value() + "," + row.isExact());
            row.trials().forEach(t -> out.print("," + t.count().calls() + "," + t.seconds() + "," + t.finished()));
        } else {
            out.print(start(row.size(), row.maxSum(), Experiment.countText(faces)));
            row.trials().forEach(trial -> out.print(cell(trial.callsText(), trial.timeText())));
        }
        out.println("");
        out.flush();
    }

    private static String start(Object size, Object maxSum, String faces) {
        return String.format(Locale.ROOT, "%3s  %9s  %10s", size, maxSum, faces);
    }

    private static String cell(String calls, String time) {
        return String.format(Locale.ROOT, "  %16s %9s", calls, time);
    }

    private void write(JsonGenerator json, boolean exact) throws IOException {
        json.writeArrayFieldStart("rows");
        for (Row row : rows) {
            json.writeStartObject();
            json.writeNumberField("n", row.size());
            json.writeNumberField("maxSum", row.maxSum());
            if (row.faces() != null) {
                json.writeStringField("count", row.faces().value().toString());
                json.writeBooleanField("exact", row.isExact());
            }
            if (!methods.isEmpty()) {
                json.writeArrayFieldStart("methods");
                for (Trial trial : row.trials()) {
                    json.writeStartObject();
                    trial.write(json);
                    json.writeEndObject();
                }
                json.writeEndArray();
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeBooleanField("exact", exact);
    }
}
