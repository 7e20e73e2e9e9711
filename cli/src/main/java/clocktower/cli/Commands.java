package clocktower.cli;

import clocktower.cli.hanoi.HanoiCommand;
import clocktower.cli.internal.Provenance;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The subcommands, and the command that holds them. */
final class Commands {
    /** In the order that help shows them. */
    private static final List<Map.Entry<String, Class<?>>> ALL = List.of(
            Map.entry("clock", ClockCommand.class),
            Map.entry("count", CountCommand.class),
            Map.entry("list", ListCommand.class),
            Map.entry("best", BestCommand.class),
            Map.entry("shuffle", ShuffleCommand.class),
            Map.entry("check", CheckCommand.class),
            Map.entry("compare", CompareCommand.class),
            Map.entry("estimate", EstimateCommand.class),
            Map.entry("hanoi", HanoiCommand.class),
            Map.entry("serve", ServeCommand.class),
            Map.entry("completion", CompletionCommand.class));

    private Commands() {}

    /** Reading a subcommand's annotations is most of the start-up time, so a named one is the only one read. */
    static CommandLine parserFor(String... args) {
        CommandLine parser = new CommandLine(root());
        boolean named = false;
        for (var command : ALL) {
            named |= args.length > 0 && command.getKey().equals(args[0]);
        }
        for (var command : ALL) {
            if (!named || command.getKey().equals(args[0])) {
                parser.addSubcommand(command.getKey(), command.getValue());
            }
        }
        return parser;
    }

    private static CommandSpec root() {
        CommandSpec root = CommandSpec.create().name("clocktower");
        root.version("clocktower " + Provenance.release());
        root.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        root.usageMessage()
                .description("Exact answers by recursion, backtracking and bounding.")
                .synopsisSubcommandLabel("COMMAND")
                .footer(
                        "",
                        "Exit status: 0 answered, 1 the answer is no, 2 bad input, 3 stopped early.",
                        "",
                        "Examples:",
                        "  clocktower clock",
                        "  clocktower count -e 'line of 1..8; pairs: abs(a - b) != gap'",
                        "  clocktower count --help");
        return root;
    }
}
