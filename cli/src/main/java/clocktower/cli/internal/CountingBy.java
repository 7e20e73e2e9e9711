package clocktower.cli.internal;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Numbers;
import clocktower.common.StoppedException;
import clocktower.formats.checkpoint.Checkpoint;
import clocktower.solve.Distribution;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/**
 * What {@code count --by} prints. With a range, each line begins with its term's number.
 *
 * @param terms their problems have the value as their objective
 */
record CountingBy(
        Terms terms, Counting.Counter counter, @Nullable Checkpoint checkpoint, Budget budget) {
    private static final List<String> OTHER_OPTIONS = List.of("--format", "--method", "--explain", "--verify");

    static void refuseOtherOptions(CommandSpec command) {
        for (String option : OTHER_OPTIONS) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new BadInputException("--by cannot be used with " + option
                        + "; leave one out, or count one value at a time with 'require'");
            }
        }
    }

    Exit run(boolean json, Terminal terminal) throws IOException {
        Map<Long, Distribution> all = new LinkedHashMap<>();
        boolean exact = true;
        for (int i = 0; i < terms.values().size() && exact; i++) {
            long term = terms.values().get(i);
            Distribution found = count(term);
            all.put(term, found);
            exact = found.exact();
            if (!json) {
                String lead = terms.variable() == null ? "" : term + " ";
                found.counts()
                        .forEach((value, count) -> terminal.out()
                                .println(lead + Numbers.text(value) + (found.exact() ? " " : " at least ") + count));
                terminal.out().flush();
            }
        }
        if (json) {
            Json.print(terminal.out(), fields -> {
                write(fields, terms, all);
                if (checkpoint != null && checkpoint.resumed()) {
                    fields.writeBooleanField("resumed", true);
                }
            });
        }
        return Exit.ofCount(exact, budget);
    }

    private Distribution count(long term) {
        try {
            return terms.model(term)
                    .apply(problem -> counter.countBy(
                            problem,
                            Objects.requireNonNull(problem.objective()).value(),
                            budget,
                            checkpoint == null ? null : checkpoint.ledger(problem)));
        } catch (StoppedException stopped) {
            if (!budget.spent()) {
                throw stopped;
            }
            return new Distribution(Map.of(), false);
        }
    }

    private static void write(JsonGenerator json, Terms terms, Map<Long, Distribution> all) throws IOException {
        if (terms.variable() == null) {
            Answers.write(json, all.values().iterator().next());
            return;
        }
        json.writeStringField("variable", terms.variable());
        json.writeArrayFieldStart("terms");
        for (var term : all.entrySet()) {
            json.writeStartObject();
            json.writeNumberField("n", term.getKey());
            Answers.write(json, term.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeBooleanField("exact", all.values().stream().allMatch(Distribution::exact));
    }
}
