package clocktower.internal.circuit;

import java.util.Arrays;

/** Intervals round a value that depends on the rows at two places, at one, or at none. */
final class PlaceTable {
    /** The places, rising. They are equal if one is read, and -1 if none is. */
    final int first;

    final int last;

    /** Low and high ends in turn: of each cell, then of all cells with each first row, and then of all. */
    final double[] ends;

    private final int stride;
    private final int byFirst;

    /** All of its intervals are empty. */
    PlaceTable(int first, int last, int rows) {
        this.first = first;
        this.last = last;
        stride = first == last ? 0 : rows;
        byFirst = last < 0 ? 0 : first == last ? rows : rows * rows;
        ends = new double[2 * (byFirst + stride + 1)];
        Arrays.setAll(ends, end -> end % 2 == 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    }

    /** Cells are numbered by the first row, and then the last. */
    void include(int cell, double low, double high) {
        for (int at : new int[] {2 * cell, 2 * (stride == 0 ? cell : byFirst + cell / stride), ends.length - 2}) {
            ends[at] = Math.min(ends[at], low);
            ends[at + 1] = Math.max(ends[at + 1], high);
        }
    }

    /** Where the narrowest interval starts that holds when so many places are filled. */
    int find(int[] rows, int filled) {
        if (first < 0 || first >= filled) {
            return ends.length - 2;
        }
        return 2 * (last < filled ? rows[first] * stride + rows[last] : byFirst + rows[first]);
    }
}
