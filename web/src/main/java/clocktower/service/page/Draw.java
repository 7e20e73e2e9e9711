package clocktower.service.page;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.orders.OrderFormat;
import clocktower.formats.report.StudyReport;
import clocktower.formats.rules.Model;
import clocktower.problem.Items;
import clocktower.problem.Order;
import clocktower.problem.Rule;
import clocktower.service.FieldException;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.solve.StudyShuffler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Random orders for the Shuffle view. The seed fixes them, so a download draws again just what was previewed. */
final class Draw {
    private static final int MOST_ORDERS = 1000;
    private static final int MOST_CELLS = 5_000_000;

    /** The numbers are as they were typed. */
    record Question(Source source, String count, String seed, boolean distinct, String leadIn) {
        static Question read(Request request, Source source) {
            return new Question(
                    source,
                    request.text("count"),
                    request.text("seed"),
                    request.flag("distinct"),
                    request.text("leadIn"));
        }
    }

    enum Format {
        XLSX,
        CSV,
        /** A CSV file for each order. */
        ZIP,
        /** The report. */
        HTML
    }

    private final Model model;
    private final StudyShuffler shuffler;
    private final long seed;
    private final boolean distinct;
    private final List<Order> orders = new ArrayList<>();

    Draw(Question question, Budget budget) {
        long count = FieldException.whole("count", "the number of orders", question.count(), 1, MOST_ORDERS);
        distinct = question.distinct();
        seed = FieldException.whole("seed", "the seed", question.seed(), Long.MIN_VALUE, Long.MAX_VALUE);
        Model read = question.source().model(budget);
        int most = read.problem().size();
        model = read.problem().isRing()
                ? read.withLeadIn((int) FieldException.whole("lead", "the lead-in", question.leadIn(), 0, most))
                : read;
        Items items = model.problem().items();
        if (count * items.places() * items.columns().size() > MOST_CELLS) {
            throw new FieldException(
                    "count",
                    "these orders have over " + MOST_CELLS / 1_000_000
                            + " million cells, which is too much for the page; ask for fewer, or use the command line");
        }
        shuffler = model.apply(problem -> StudyShuffler.of(model.study(), seed, budget));
        if (shuffler.conflict().isPresent()) {
            return;
        }
        Stream<Order> stream = distinct ? shuffler.distinctOrders() : shuffler.orders();
        stream.limit(count).forEachOrdered(order -> {
            orders.add(order);
            budget.report((double) orders.size() / count);
        });
        if (orders.size() < count) {
            throw new FieldException(
                    "count",
                    "the number of different orders is " + orders.size() + ", so " + count
                            + " cannot all differ; ask for fewer, or for independent ones");
        }
    }

    JsonObject reportInParts() {
        StudyReport report = report();
        return new JsonObject().put("style", report.style()).put("body", report.body());
    }

    private StudyReport report() {
        if (orders.isEmpty()) {
            throw new BadInputException("no order meets these rules, so there is nothing to report");
        }
        return StudyReport.of(model, orders, new StudyReport.Draw(seed, shuffler.way(), distinct));
    }

    /** @param raw allows a text into CSV that a spreadsheet would run as a formula */
    byte[] file(Format format, boolean raw) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            write(format, raw, file);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return file.toByteArray();
    }

    /** The orders are indexes of the items' rows; there are none if there is a conflict. */
    JsonObject preview() {
        List<Order> tables = orders.stream().map(model.studyOrders()::table).toList();
        Items items = model.problem().items();
        // With further columns, each order has rows of its own.
        Map<List<String>, Integer> known = new LinkedHashMap<>();
        List<List<Integer>> numbered = new ArrayList<>();
        if (tables.isEmpty() || tables.get(0).items().columns().equals(items.columns())) {
            Sheet.texts(items.rows()).forEach(row -> known.put(row, known.size()));
            tables.forEach(table -> numbered.add(table.rows()));
        } else {
            items = tables.get(0).items();
            tables.forEach(table -> numbered.add(Sheet.texts(table.cells()).stream()
                    .map(row -> known.computeIfAbsent(row, fresh -> known.size()))
                    .toList()));
        }
        Optional<JsonObject> clash = shuffler.conflict()
                .map(found -> new JsonObject()
                        .put("rules", found.rules().stream().map(Rule::text).toList())
                        .put("minimal", found.minimal())
                        .put("reason", found.reason()));
        return new JsonObject()
                .put("items", new JsonObject().put("columns", items.columns()).put("rows", known.keySet()))
                .put("orders", numbered)
                .put("fairness", shuffler.way().fairness().name().toLowerCase(Locale.ROOT))
                .put("cycle", shuffler.cycle())
                .put("size", shuffler.size())
                .put("conflict", clash)
                .put("warnings", Source.warnings(model));
    }

    private void write(Format format, boolean raw, OutputStream out) throws IOException {
        if (orders.isEmpty()) {
            throw new BadInputException("no order meets these rules, so there is nothing to save");
        }
        OrderFormat writer = model.studyOrders();
        if (format != Format.XLSX && format != Format.HTML && !raw) {
            writer.formula().ifPresent(text -> {
                throw new BadInputException("in CSV, a spreadsheet would run the text '" + text
                        + "' as a formula; save as xlsx, which keeps it a text");
            });
        }
        switch (format) {
            case XLSX -> writer.writeXlsx(orders, out);
            case HTML -> report().write(out);
            case CSV -> writer.writeCsv(orders, out);
            case ZIP -> {
                String name =
                        "order-%0" + Math.max(3, String.valueOf(orders.size()).length()) + "d.csv";
                try (ZipOutputStream zip = new ZipOutputStream(out)) {
                    for (int index = 0; index < orders.size(); index++) {
                        zip.putNextEntry(new ZipEntry(String.format(Locale.ROOT, name, index + 1)));
                        writer.writeCsv(List.of(orders.get(index)), zip);
                    }
                }
            }
        }
    }
}
