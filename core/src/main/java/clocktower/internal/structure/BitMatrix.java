package clocktower.internal.structure;

import clocktower.internal.util.PortableMath;
import java.util.Arrays;
import java.util.BitSet;

/** A square matrix of zeros and ones, which is also a directed graph. Immutable. */
public final class BitMatrix {
    private final BitSet[] rows;

    /** Says which entries are ones. */
    public interface Entries {
        boolean has(int row, int column);
    }

    public BitMatrix(int size, Entries entries) {
        rows = new BitSet[size];
        for (int row = 0; row < size; row++) {
            rows[row] = new BitSet(size);
            for (int column = 0; column < size; column++) {
                if (entries.has(row, column)) {
                    rows[row].set(column);
                }
            }
        }
    }

    public int size() {
        return rows.length;
    }

    public boolean has(int row, int column) {
        return rows[row].get(column);
    }

    /** The columns of a row's ones, as a copy. */
    public BitSet row(int row) {
        return (BitSet) rows[row].clone();
    }

    public int degree(int row) {
        return rows[row].cardinality();
    }

    public int ones() {
        return Arrays.stream(rows).mapToInt(BitSet::cardinality).sum();
    }

    public BitMatrix transposed() {
        return new BitMatrix(size(), (row, column) -> has(column, row));
    }

    /** The submatrix of equally many rows and columns, in the order given. */
    public BitMatrix minor(int[] keptRows, int[] keptColumns) {
        return new BitMatrix(keptRows.length, (row, column) -> has(keptRows[row], keptColumns[column]));
    }

    public boolean hasSameEntries(BitMatrix other) {
        return Arrays.equals(rows, other.rows);
    }

    /** The vertices that paths from {@code start} reach, itself among them, without passing {@code avoided}, or -1. */
    public BitSet reach(int start, int avoided) {
        BitSet reached = new BitSet();
        BitSet open = new BitSet();
        for (int next = start; next >= 0; next = open.nextSetBit(0)) {
            reached.set(next);
            open.or(rows[next]);
            open.andNot(reached);
            if (avoided >= 0) {
                open.clear(avoided);
            }
        }
        return reached;
    }

    /** The permanent is at most 2 to this power, by Bregman's theorem. */
    public double permanentBits() {
        double[] logFactorial = new double[size() + 1];
        for (int k = 2; k <= size(); k++) {
            logFactorial[k] = logFactorial[k - 1] + PortableMath.log(k) / PortableMath.log(2);
        }
        double bits = 0;
        for (int row = 0; row < size(); row++) {
            bits += logFactorial[degree(row)] / Math.max(1, degree(row));
        }
        return bits;
    }
}
