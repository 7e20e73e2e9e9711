package clocktower.problem;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.common.Numbers;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The digest behind {@link Problem#fingerprint}.
 *
 * <p>The encoding is part of the stored formats and must never change. It is a walk in prefix order, in which every
 * token carries its length and every list its size, so that no two problems share one.
 */
final class Fingerprint {
    private final MessageDigest digest;

    private Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    static String of(Problem problem) {
        Fingerprint print = new Fingerprint();
        print.items(problem.items());
        print.add(
                problem.isRing() ? "ring" : "line",
                problem.symmetry().name(),
                problem.rules().size());
        problem.rules().forEach(rule -> print.rule(rule, problem.items()));

        for (PlaceColumn column : problem.columns()) {
            print.add("column", name(column.name()));
            print.expr(column.value());
        }
        return HexFormat.of().formatHex(print.digest.digest());
    }

    static String of(Problem problem, Expr value) {
        Fingerprint print = new Fingerprint();
        print.add(of(problem), "by");
        print.expr(value);
        return HexFormat.of().formatHex(print.digest.digest());
    }

    private void items(Items items) {
        if (items.places() < items.size()) {
            add("choice", items.choice().poolOfRow(), items.choice().quotas());
        }
        add(items.columns().size(), items.rows().size());
        items.columns().forEach(column -> add(name(column)));
        for (int row = 0; row < items.rows().size(); row++) {
            add(items.copies(row));
            items.rows().get(row).forEach(this::cell);
        }
    }

    private void cell(Cell cell) {
        add(cell.key(), cell.number() == null ? "" : Numbers.text(cell.number()));
    }

    private void rule(Rule rule, Items items) {
        if (rule instanceof Rule.Each each) {
            add("each");
            scope(each.scope());
            expr(each.condition());
        } else if (rule instanceof Rule.Keep keep) {
            add("keep", keep.between(), name(keep.column()));
            where(keep.where());
        } else if (rule instanceof Rule.OnGroups grouped) {
            onGroups(grouped, items);
        } else if (rule instanceof Rule.InPlace pinned) {
            add("place", items.sequence());
            expr(pinned.where());
        } else if (rule instanceof Rule.Balance balance) {
            add("balance");
            scope(balance.scope());
            exprs(balance.values());
            where(balance.where());
        } else {
            add("require");
            expr(((Rule.Require) rule).condition());
        }
    }

    private void onGroups(Rule.OnGroups rule, Items items) {
        if (rule instanceof Rule.Lag lag) {
            add("lag", lag.least(), lag.most());
        } else if (rule instanceof Rule.Within within) {
            add("within", List.copyOf(within.bySize().keySet()));
            rule(within.rule(), items);
            within.bySize().values().forEach(inner -> rule(inner, items));
        } else if (rule instanceof Rule.InOrder) {
            add("order", items.sequence());
        } else {
            add("together");
        }
        add(name(rule.column()));
        where(rule.where());
    }

    private void where(@Nullable Expr condition) {
        exprs(condition == null ? List.of() : List.of(condition));
    }

    private void scope(Scope scope) {
        if (scope instanceof Scope.Every every) {
            add("every", every.width());
        } else if (scope instanceof Scope.At at) {
            add("at", at.places());
        } else if (scope instanceof Scope.Over over) {
            add("over", over.places());
        } else if (scope instanceof Scope.Blocks blocks) {
            add("blocks", blocks.width());

        } else if (scope instanceof Scope.Runs runs) {
            add("runs", name(runs.column()));
        } else {
            add(scope);
        }
    }

    private void expr(Expr expr) {
        if (expr instanceof Expr.Constant constant) {
            add("number", Numbers.text(constant.value()));
        } else if (expr instanceof Expr.Text text) {
            add("text", text.value());
        } else if (expr instanceof Expr.Field field) {
            add("field", field.slot(), name(field.column()));
        } else if (expr instanceof Expr.Measure measure) {
            add("measure", measure.name());
        } else if (expr instanceof Expr.Apply apply) {
            add("apply", apply.op().name());
            exprs(apply.operands());
        } else if (expr instanceof Matrix matrix) {
            add("matrix", matrix.rowNames().size(), matrix.columnNames().size());
            matrix.rowNames().forEach(this::cell);
            matrix.columnNames().forEach(this::cell);
            matrix.cells().forEach(row -> row.forEach(this::cell));
        } else if (expr instanceof Graph graph) {
            add(graph.isDirected() ? "arcs" : "edges", graph.edges().size());
            for (Graph.Edge edge : graph.edges()) {
                cell(edge.from());
                cell(edge.to());
            }
        } else if (expr instanceof Expr.Previous previous) {
            add("previous", previous.places());
            expr(previous.value());
        } else if (expr instanceof Expr.Beside beside) {
            add("beside", beside.side().name());
            expr(beside.aggregate());
        } else if (expr instanceof Expr.Aggregate aggregate) {
            add("aggregate", aggregate.kind().name());
            expr(aggregate.argument());
        } else {
            Expr.Gather gather = (Expr.Gather) expr;
            add("gather", gather.kind().name());
            scope(gather.scope());
            exprs(gather.values());
        }
    }

    private void exprs(List<Expr> exprs) {
        add(exprs.size());
        exprs.forEach(this::expr);
    }

    private static String name(String column) {
        return column.toLowerCase(Locale.ROOT);
    }

    /** Takes strings, integers, lists of integers and scopes, whose texts are fixed. */
    private void add(Object... tokens) {
        for (Object token : tokens) {
            String text = token.toString();
            digest.update((text.length() + ":" + text).getBytes(UTF_8));
        }
    }
}
