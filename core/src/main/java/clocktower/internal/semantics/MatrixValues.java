package clocktower.internal.semantics;

import clocktower.problem.Expr;
import clocktower.problem.Matrix;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A matrix as rules see it. Immutable. */
final class MatrixValues {
    /** The last that was made. One search has several evaluators, and a large matrix takes a while to convert. */
    private static volatile WeakReference<MatrixValues> last = new WeakReference<>(null);

    /** Encloses the cells that are numbers. */
    final Interval numbers;

    /** Whether some cell is empty or a text. */
    final boolean hasTexts;

    /** Whether the two names can always change places. */
    final boolean symmetric;

    final NameIndex rows;
    final NameIndex columns;

    private final Matrix matrix;
    private final String origin;
    private final Object[][] values;

    @SuppressWarnings("ReferenceEquality") // An equal matrix may come from another file, which messages name.
    static MatrixValues of(Matrix matrix) {
        MatrixValues values = last.get();
        if (values == null || values.matrix != matrix) {
            values = new MatrixValues(matrix);
            last = new WeakReference<>(values);
        }
        return values;
    }

    private MatrixValues(Matrix matrix) {
        this.matrix = matrix;
        origin = matrix.origin();
        rows = new NameIndex(matrix.rowNames(), false);
        columns = new NameIndex(matrix.columnNames(), false);
        values = matrix.cells().stream()
                .map(row -> row.stream().map(NameIndex::valueOf).toArray())
                .toArray(Object[][]::new);
        hasTexts = Arrays.stream(values).flatMap(Arrays::stream).anyMatch(String.class::isInstance);
        numbers = Arrays.stream(values)
                .flatMap(Arrays::stream)
                .filter(value -> !(value instanceof String))
                .map(Interval::of)
                .reduce(Interval::union)
                .orElse(Interval.ANY_NUMBER);
        symmetric = rows.names().equals(columns.names())
                && IntStream.range(0, values.length)
                        .allMatch(i -> IntStream.range(0, i).allMatch(j -> values[i][j].equals(values[j][i])));
    }

    /** The cell that {@code node} reads when its names have these values. */
    Object cell(Object row, Object column, Expr.Apply node) {
        return values[find(rows, "row", row, node)][find(columns, "column", column, node)];
    }

    Object number(Object row, Object column, Expr.Apply node) {
        Object value = cell(row, column, node);
        if (value instanceof String text) {
            throw new ExprException(
                    node,
                    "a number is needed, but in " + origin + " the cell in row " + Values.text(row) + " and column "
                            + Values.text(column) + (text.isEmpty() ? " is empty" : " holds " + text)
                            + "; put a number there, or rule it out first, as in " + node + " != \"" + text + "\"");
        }
        return value;
    }

    private int find(NameIndex index, String side, Object name, Expr node) {
        int found = index.of(name);
        if (found >= 0) {
            return found;
        }
        String text = Values.text(name);
        String near = name instanceof String ? Columns.nearest(text, index.names()) : null;
        String advice = text.isEmpty()
                ? "an empty cell names nothing, so rule it out first with 'if'"
                : near != null ? "did you mean '" + near + "'?" : "add it to the file, or leave out that item";
        throw new ExprException(node, origin + " has no " + side + " named '" + text + "'; " + advice);
    }
}
