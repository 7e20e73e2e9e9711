package clocktower.cli.internal;

import clocktower.common.BadInputException;
import clocktower.common.StoppedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses a command line, runs its subcommand, and turns whatever happens into a message and an exit status. */
public final class Runner {
    /** How long a message may take once a command's grace is over. */
    private static final long LAST_WORDS_MILLIS = 100;

    private static final String INCOMPLETE = "; the answer is incomplete";

    private Runner() {}

    /** Runs on the process's own streams, and ends the process. Ctrl-C and SIGTERM cancel the terminal. */
    public static void runAndExit(CommandLine parser, String... args) {
        Terminal terminal = Terminal.system();
        Thread onSignal = new Thread() {
            @Override
            public void run() {
                windUp(terminal);
            }
        };
        Runtime.getRuntime().addShutdownHook(onSignal);
        int status = run(parser, terminal, args).status();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException signalled) {
            Runtime.getRuntime().halt(status);
        }
        System.exit(status);
    }

    /** Ends the process even if the command does not answer, as when it waits for input or its output is blocked. */
    private static void windUp(Terminal terminal) {
        terminal.cancel();
        try {
            Thread.sleep(terminal.grace().toMillis());
            Thread lastWords = new Thread(() -> fail(terminal, Exit.STOPPED, "cancelled" + INCOMPLETE));
            lastWords.start();
            lastWords.join(LAST_WORDS_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Runtime.getRuntime().halt(Exit.STOPPED.status());
    }

    public static Exit run(CommandLine parser, Terminal terminal, String... args) {
        try {
            requireText(args);
            try {
                return dispatch(prepare(parser).parseArgs(args).asCommandLineList(), terminal);
            } finally {
                terminal.out().flush();
            }
        } catch (ParameterException e) {
            return fail(terminal, Exit.BAD_INPUT, explain(e));
        } catch (BadInputException e) {
            return fail(terminal, Exit.BAD_INPUT, e.getMessage());
        } catch (StoppedException e) {
            return fail(terminal, Exit.STOPPED, e.getMessage() + INCOMPLETE);
        } catch (Output.Failure e) {
            return e.isClosedPipe()
                    ? Exit.STOPPED
                    : fail(terminal, Exit.STOPPED, "cannot write the output: " + e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            return fail(terminal, Exit.STOPPED, e.getMessage());
        } catch (OutOfMemoryError e) {
            return fail(terminal, Exit.STOPPED, "out of memory; try a smaller --memory or fewer --threads");
        } catch (RuntimeException | Error e) {
            StackTraceElement[] trace = e.getStackTrace();
            String place = trace.length == 0 ? "" : " in " + trace[0].getFileName() + ":" + trace[0].getLineNumber();
            return fail(terminal, Exit.STOPPED, "internal error, please report it: " + e + place);
        } finally {
            terminal.close();
        }
    }

    /** Java puts U+FFFD for each byte that is no text in the locale, which would make different words the same. */
    private static void requireText(String[] args) {
        for (String arg : args) {
            if (arg.indexOf('\uFFFD') >= 0) {
                throw new BadInputException("an argument holds bytes that are no text in this locale ("
                        + System.getProperty("sun.jnu.encoding") + "): " + arg.replace('\uFFFD', '?')
                        + "\nSet LC_ALL to the locale of your terminal, such as C.UTF-8, or put the rules in a file.");
            }
        }
    }

    /** Gives a command and all below it {@code --help} and the project's way of reading arguments. */
    public static CommandLine prepare(CommandLine parser) {
        var spec = parser.getCommandSpec();
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
        }
        spec.parser().expandAtFiles(false).caseInsensitiveEnumValuesAllowed(true);
        spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).width(100);
        for (CommandLine below : parser.getSubcommands().values()) {
            prepare(below);
        }
        return parser;
    }

    private static Exit dispatch(List<CommandLine> path, Terminal terminal) throws IOException {
        CommandLine last = path.get(path.size() - 1);
        boolean help = false;
        for (CommandLine command : path) {
            if (command.isVersionHelpRequested()) {
                terminal.out().println(command.getCommandSpec().version()[0]);
                return Exit.ANSWERED;
            }
            help |= command.isUsageHelpRequested();
        }
        if (help) {
            terminal.out().print(last.getUsageMessage(Help.Ansi.OFF));
            return Exit.ANSWERED;
        }
        if (last.getCommand() instanceof Subcommand subcommand) {
            return subcommand.run(terminal);
        }
        throw new ParameterException(
                last,
                "name a command: " + String.join(", ", last.getSubcommands().keySet()));
    }

    private static String explain(ParameterException e) {
        String help = "'" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'";
        String message =
                String.valueOf(e.getMessage()).replaceAll("is not an? (int|long)$", "is not a whole number in range");
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String kind = unmatched.isUnknownOption() ? "unknown option '" : "unexpected argument '";
            List<String> near = unmatched.getSuggestions();
            message = kind + unmatched.getUnmatched().get(0) + "'"
                    + (near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?");
        }
        return message + "\nSee " + help + ".";
    }

    private static Exit fail(Terminal terminal, Exit exit, @Nullable String message) {
        terminal.note("clocktower: " + message);
        return exit;
    }
}
