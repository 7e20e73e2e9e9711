package clocktower.formats.tables;

import clocktower.formats.internal.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Doubts the last rows of a table where they are unlike the others. Only the user can say whether they are items. */
final class Footnotes {
    /** Notes are sought among so many last rows. */
    private static final int MOST_ROWS = 20;

    private static final Pattern OPENING =
            Pattern.compile("(?is)([*\u2020\u00A9]|# |(notes?|sources?|legend|key|n\\.?b)(\\s*[:.]|$)).*");
    private static final Pattern SENTENCE = Pattern.compile("(?s)(\\S+\\s+){3}.*");

    private Footnotes() {}

    static void doubt(Grid grid, List<Line> body) {
        doubtLoneCells(grid, body);
        int least = Math.max(2, body.size() - MOST_ROWS);
        int first = body.size() - 1;
        while (first >= least && !body.get(first - 1).hasGapBefore(body.get(first))) {
            first--;
        }
        if (first >= least && !body.get(0).hasGapBefore(body.get(1))) {
            doubtSetOff(grid, body.subList(0, first), body.subList(first, body.size()));
        }
        for (first = least; first < body.size(); first++) {
            if (opens(body.get(first))) {
                doubtOpened(grid, body.subList(0, first), body.subList(first, body.size()));
                return;
            }
        }
    }

    /** Whether the row begins as notes do, as with "Source:" or an asterisk. */
    static boolean opens(Line line) {
        return OPENING.matcher(line.keys().get(0)).matches();
    }

    /** Last rows of one cell each, below rows that all have more. */
    private static void doubtLoneCells(Grid grid, List<Line> body) {
        int first = body.size();
        while (first > 0 && body.get(first - 1).filled() == 1) {
            first--;
        }
        if (first < 2 || first == body.size()) {
            return;
        }
        int fewest = fewestCells(body.subList(0, first));
        Line note = body.get(first);
        if (fewest > 1 && body.get(first - 1).hasGapBefore(note) && !body.get(0).hasGapBefore(body.get(1))) {
            throw grid.error(
                    shown(note) + " may be a note or an item; delete the note, or else the blank row above the item");
        } else if (fewest > 2) {
            grid.warn(shown(note) + " stands alone, and is read as an item; if it is a note, delete it");
        }
    }

    /** Rows below a blank one. Items that lack some cells, such as fillers, are set off so too. */
    private static void doubtSetOff(Grid grid, List<Line> items, List<Line> last) {
        int fewest = fewestCells(items);
        boolean opened = opens(last.get(0)) && items.stream().noneMatch(Footnotes::opens);
        List<Line> rest = last.stream()
                .filter(line -> line.cells().stream().noneMatch(Totals::isLabel))
                .toList();
        if (rest.isEmpty() || fewest < 2) {
            return;
        }
        boolean sparse = rest.stream().allMatch(line -> line.filled() < fewest);
        boolean wordy = rest.stream().allMatch(line -> isWordy(line, items, sparse));
        if (opened || wordy) {
            throw grid.error(shown(rest.get(0))
                    + " may be a note or an item; delete the note, or else the blank row above the item");
        } else if (sparse && rest.get(0).filled() > 1) {
            grid.warn(shown(rest.get(0))
                    + " has fewer cells than the rows above, and is read as an item; if it is a note, delete it");
        }
    }

    /** Rows straight below the items, the first of which opens as a note. */
    private static void doubtOpened(Grid grid, List<Line> items, List<Line> last) {
        int fewest = fewestCells(items);
        if (fewest > 1
                && items.stream().noneMatch(Footnotes::opens)
                && last.stream().allMatch(line -> line.filled() < fewest || isWordy(line, items, false))) {
            throw grid.error(
                    shown(last.get(0)) + " may be a note or an item; delete the note, or else move the item up");
        }
    }

    /** Whether it has words where all items have numbers or, if that counts, a sentence where none has. */
    private static boolean isWordy(Line line, List<Line> items, boolean bySentence) {
        return IntStream.range(0, line.cells().size())
                .filter(column -> line.has(column)
                        && !Truths.isMissing(line.key(column))
                        && !PlainGrid.isNumber(line.cell(column)))
                .anyMatch(column -> items.stream().allMatch(item -> PlainGrid.isNumber(item.cell(column)))
                        ? bySentence || line.key(column).contains(" ")
                        : bySentence
                                && isSentence(line, column)
                                && items.stream().noneMatch(item -> isSentence(item, column)));
    }

    private static boolean isSentence(Line line, int column) {
        return SENTENCE.matcher(line.key(column)).matches();
    }

    private static int fewestCells(List<Line> lines) {
        return lines.stream().mapToInt(Line::filled).min().orElseThrow();
    }

    private static String shown(Line line) {
        return Words.quoted(line.keys().get(0)) + " in row " + line.number();
    }
}
