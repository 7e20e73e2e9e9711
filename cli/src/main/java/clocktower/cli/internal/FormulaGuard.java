package clocktower.cli.internal;

import clocktower.common.BadInputException;
import clocktower.formats.orders.OrderFormat;
import picocli.CommandLine.Option;

/** For a command that writes orders as CSV, as a picocli mixin. */
public final class FormulaGuard {
    @Option(names = "--raw", description = "Write CSV even if a spreadsheet would run one of its texts as a formula.")
    private boolean raw;

    /** Refuses a text that CSV would turn into a formula. The advice names a format that keeps it a text. */
    public void check(OrderFormat orders, String advice) {
        orders.formula().filter(text -> !raw).ifPresent(text -> {
            throw new BadInputException("in CSV, a spreadsheet would run the text '" + text + "' as a formula; "
                    + advice + ", or add --raw if no spreadsheet will open the file");
        });
    }
}
