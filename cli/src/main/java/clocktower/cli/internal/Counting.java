package clocktower.cli.internal;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.formats.checkpoint.Checkpoint;
import clocktower.problem.Expr;
import clocktower.problem.Problem;
import clocktower.solve.Count;
import clocktower.solve.Distribution;
import clocktower.solve.Ledger;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import clocktower.solve.Verification;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options and the output of {@code count}, as a picocli mixin, whether it counts here or on a cluster. */
public final class Counting {
    /** Where the counting is done. */
    public interface Counter {
        Counter THIS_MACHINE = new Counter() {
            @Override
            public Count count(Problem problem, Method method, Budget budget, @Nullable Ledger ledger) {
                Solver solver = Solver.of(problem, budget).using(method);
                return ledger == null ? solver.count() : solver.count(ledger);
            }

            @Override
            public Distribution countBy(Problem problem, Expr value, Budget budget, @Nullable Ledger ledger) {
                Solver solver = Solver.of(problem, budget);
                return ledger == null ? solver.countBy(value) : solver.countBy(value, ledger);
            }
        };

        Count count(Problem problem, Method method, Budget budget, @Nullable Ledger ledger);

        Distribution countBy(Problem problem, Expr value, Budget budget, @Nullable Ledger ledger);
    }

    private enum Format {
        TEXT,
        BFILE
    }

    @Mixin
    private final ProblemOptions source = new ProblemOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (default), or bfile for the OEIS's 'n count' lines.")
    private Format format = Format.TEXT;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "auto (default), exhaustive, backtrack, bound, or one that --explain lists.")
    private String methodName = Method.AUTO.label();

    @Option(names = "--explain", description = "Say which methods fit, their expected times, and which ran.")
    private boolean explain;

    @Option(names = "--verify", description = "Count again by another method, and compare.")
    private boolean verify;

    /** By term, for those that were counted twice to the end: the second count. */
    private final Map<Long, Verification> verified = new LinkedHashMap<>();

    @Option(names = "--checkpoint", paramLabel = "FILE", description = "Keep finished work there, and go on from it.")
    private @Nullable Path checkpointFile;

    @Option(
            names = "--by",
            paramLabel = "EXPR",
            description = "Count by a value of the whole order: 'value count' lines.")
    private @Nullable String by;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private final Limits limits = new Limits();

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    public Limits limits() {
        return limits;
    }

    public Exit run(Terminal terminal, Counter counter) throws IOException {
        Method method = Method.named(methodName);
        Budget budget = limits.budget(terminal);
        if (by != null) {
            CountingBy.refuseOtherOptions(Objects.requireNonNull(command));
            source.measure(by);
            Terms measured = source.terms(terminal, budget);
            try (Checkpoint checkpoint = checkpointFile == null ? null : Checkpoint.open(checkpointFile)) {
                return new CountingBy(measured, counter, checkpoint, budget).run(json, terminal);
            }
        }
        Terms terms = source.terms(terminal, budget);
        if (format == Format.BFILE && json) {
            throw new BadInputException("--json cannot be used with --format bfile; leave one out");
        }
        if (format == Format.BFILE && terms.variable() == null) {
            throw new BadInputException("--format bfile numbers the terms, so it needs a range such as -D n=4..8");
        }

        Map<Long, Count> counts = new LinkedHashMap<>();
        boolean exact = true;
        try (Checkpoint checkpoint = checkpointFile == null ? null : Checkpoint.open(checkpointFile)) {
            for (long term : terms.values()) {
                Count count;
                try {
                    count = terms.model(term).apply(problem -> {
                        PlanNotes notes = new PlanNotes(
                                terminal, terms.variable() == null ? "" : terms.variable() + " = " + term + ": ");
                        if (explain) {
                            notes.plans(Solver.of(problem, budget).plans());
                        }
                        Count first = counter.count(
                                problem, method, budget, checkpoint == null ? null : checkpoint.ledger(problem));
                        if (explain) {
                            notes.ran(first);
                        }
                        Verification second = verify && first.exact() ? notes.verify(problem, first, budget) : null;
                        if (second != null) {
                            verified.put(term, second);
                        }
                        return first;
                    });
                } catch (StoppedException stopped) {
                    if (!budget.spent()) {
                        throw stopped;
                    }
                    count = new Count(BigInteger.ZERO, false, 0);
                }
                counts.put(term, count);
                if (!json) {
                    terminal.out().println(line(term, count));
                    terminal.out().flush();
                }
                exact = count.exact() && (!verify || verified.containsKey(term));
                if (!exact) {
                    break;
                }
            }
            if (json) {
                printJson(terminal.out(), terms, counts, checkpoint != null && checkpoint.resumed());
            }
        }
        return verified.values().stream().allMatch(Verification::agrees) ? Exit.ofCount(exact, budget) : Exit.NO;
    }

    /** An unfinished count must not pass for a term, so in a b-file it is a comment. */
    private String line(long term, Count count) {
        String value = (count.exact() ? "" : "at least ") + count.value();
        return format == Format.TEXT ? value : (count.exact() ? "" : "# ") + term + " " + value;
    }

    private void printJson(Output out, Terms terms, Map<Long, Count> counts, boolean resumed) throws IOException {
        Json.print(out, json -> {
            if (terms.variable() == null) {
                write(json, counts.entrySet().iterator().next());
            } else {
                json.writeStringField("variable", terms.variable());
                json.writeArrayFieldStart("terms");
                for (var term : counts.entrySet()) {
                    json.writeStartObject();
                    json.writeNumberField("n", term.getKey());
                    write(json, term);
                    json.writeEndObject();
                }
                json.writeEndArray();
                json.writeBooleanField("exact", counts.values().stream().allMatch(Count::exact));
                if (verify) {
                    json.writeBooleanField(
                            "verified",
                            verified.size() == counts.size()
                                    && verified.values().stream().allMatch(Verification::agrees));
                }
            }
            if (resumed) {
                json.writeBooleanField("resumed", true);
            }
        });
    }

    private void write(JsonGenerator json, Map.Entry<Long, Count> term) throws IOException {
        Answers.write(json, term.getValue(), verify, verified.get(term.getKey()));
    }
}
