package clocktower.cli.hanoi;

import clocktower.cli.internal.Exit;
import clocktower.cli.internal.GradeReport;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.Terminal;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.formats.moves.Answer;
import clocktower.formats.moves.MoveReader;
import clocktower.tower.Grade.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Grades JSON Lines into a result line each. A bad line spoils only itself, so each has the whole time limit. */
final class Batch {
    private static final int MAX_KEYS_SHOWN = 12;

    private final @Nullable Integer firstRod;
    private final Budget untimed;
    private final Optional<Duration> timeLimit;
    private final Terminal terminal;

    private final Map<Verdict, Long> verdicts = new EnumMap<>(Verdict.class);
    private final Set<String> ignoredKeys = new TreeSet<>();
    private long errors;
    private long cutOff;

    Batch(@Nullable Integer firstRod, Budget budget, Terminal terminal) {
        this.firstRod = firstRod;
        this.untimed = Budget.standard()
                .withThreads(budget.threads())
                .withMemory(budget.memory())
                .withCancellation(terminal::isCancelled);
        this.timeLimit = budget.timeLeft().map(left -> left.isNegative() ? Duration.ZERO : left);
        this.terminal = terminal;
    }

    Exit grade(Reader text) throws IOException {
        terminal.keepFlushing();
        var lines = new BufferedReader(text);
        long number = 0;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            number++;
            // Files joined end to end have a byte-order mark each.
            String content = (line.startsWith("\uFEFF") ? line.substring(1) : line).strip();
            if (!content.isEmpty()) {
                grade(number, new Submission(content));
            }
        }
        if (verdicts.isEmpty() && errors == 0) {
            throw new BadInputException("the batch is empty; it needs a JSON object on each line");
        }
        if (!ignoredKeys.isEmpty()) {
            terminal.note("note: these keys were not used: " + String.join(", ", ignoredKeys));
        }
        terminal.note(summary());
        return Exit.ANSWERED;
    }

    private void grade(long number, Submission submission) throws IOException {
        Json.Fields result = result(submission);
        if (terminal.isCancelled()) {
            throw new StoppedException("cancelled at line " + number);
        }
        Json.print(terminal.out(), json -> {
            json.writeNumberField("line", number);
            if (submission.id() != null) {
                json.writeFieldName("id");
                json.writeRawValue(submission.id());
            }
            result.write(json);
        });
        submission.otherKeys().stream()
                .limit(MAX_KEYS_SHOWN - ignoredKeys.size())
                .forEach(key -> ignoredKeys.add(key.replaceAll("\\p{Cc}", " ")));
    }

    private Json.Fields result(Submission submission) {
        try {
            Budget budget = timeLimit.map(untimed::withTimeLimit).orElse(untimed);
            Integer ownFirstRod = submission.firstRod();
            Answer answer = new MoveReader(submission.puzzle(), budget)
                    .withFirstRod(ownFirstRod == null ? firstRod : ownFirstRod)
                    .grade(submission.answer());
            verdicts.merge(answer.grade().verdict(), 1L, Long::sum);
            cutOff += answer.cutOff() ? 1 : 0;
            return new GradeReport(answer, budget)::write;
        } catch (BadInputException e) {
            errors++;
            return json -> json.writeStringField("error", Objects.requireNonNull(e.getMessage()));
        }
    }

    private String summary() {
        long all = errors + verdicts.values().stream().mapToLong(count -> count).sum();
        var summary = new StringJoiner(", ", all + (all == 1 ? " answer: " : " answers: "), "");
        for (Verdict verdict : Verdict.values()) {
            summary.add(verdicts.getOrDefault(verdict, 0L) + " " + verdict);
        }
        return summary.add(errors + " unreadable") + (cutOff > 0 ? "; " + cutOff + " cut off" : "");
    }
}
