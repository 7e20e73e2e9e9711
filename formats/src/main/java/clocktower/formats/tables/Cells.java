package clocktower.formats.tables;

import clocktower.formats.internal.Words;
import clocktower.problem.Cell;
import java.util.regex.Pattern;

/** Cells for formats that tell a text from a number, as JSON does. */
public final class Cells {
    private static final Pattern CODE = Pattern.compile("-?0\\d[\\d.]*|.*\\d(-|\\) ?)\\d.*");

    private Cells() {}

    /** A text as it is. Rules see it tidied, and calculate with any number that it spells. */
    public static Cell text(String text) {
        Cell tidied = Words.cell(text);
        return new Cell(text, tidied.key(), tidied.number(), Cell.Type.TEXT, "");
    }

    /** Whether it is shown as a code, such as 007 or 555-0100, which a plain number would not keep. */
    public static boolean isCode(Cell cell) {
        return CODE.matcher(cell.text()).matches();
    }
}
