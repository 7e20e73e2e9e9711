package clocktower.cli.internal;

import clocktower.common.Budget;
import clocktower.common.Numbers;
import clocktower.common.StoppedException;
import clocktower.formats.moves.Answer;
import clocktower.tower.Distance;
import clocktower.tower.Grade;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A graded answer, in words or as JSON. */
public final class GradeReport {
    private final Answer answer;

    /** Null if it is not known. */
    private @Nullable Distance least;

    private @Nullable String leastMoves;

    /** A tall tower's least length takes seconds to write out. If the budget ends first, it counts as not known. */
    public GradeReport(Answer answer, Budget budget) {
        this.answer = answer;
        Optional<Distance> found = answer.grade().least();
        try {
            leastMoves = found.flatMap(Distance::moves)
                    .map(moves -> Numbers.text(moves, budget))
                    .orElse(null);
            least = found.orElse(null);
        } catch (StoppedException tooLong) {
            // The verdict stands without it.
        }
    }

    public List<String> lines() {
        Grade grade = answer.grade();
        String moves = moves(BigInteger.valueOf(grade.moves()));
        List<String> lines = new ArrayList<>();
        lines.add(grade.verdict() + ": "
                + switch (grade.verdict()) {
                    case OPTIMAL -> moves + ", and no solution is shorter";
                    case SOLVED -> moves + "; " + least();
                    case UNSOLVED -> moves + ", all legal, ending at " + grade.state() + "; " + least();
                    case ILLEGAL -> {
                        Grade.Fault fault = grade.fault().orElseThrow();
                        yield "move " + fault.at() + " of " + grade.moves() + ", on line "
                                + answer.illegalMove().orElseThrow().line() + ": " + fault.reason();
                    }
                });
        if (grade.fault().isPresent()) {
            lines.add("The state before it is " + grade.state() + ".");
        }
        grade.detour()
                .ifPresent(detour -> lines.add("Move " + detour.at() + " (" + detour.move()
                        + ") is the first to leave every shortest path; after it, " + away(detour.remaining()) + "."));
        grade.remaining().ifPresent(distance -> lines.add("At the end, " + away(distance) + "."));
        if (answer.cutOff()) {
            lines.add("The list is cut off; its whole moves were graded.");
        }
        if (answer.firstRod() == 0 && grade.verdict() != Grade.Verdict.OPTIMAL) {
            lines.add("The list was read with rods from 0 (see --first-rod); this report counts them from 1.");
        }
        return lines;
    }

    private String least() {
        if (least == null) {
            return "the least number of moves is not known within the limits";
        }
        String lead = least.proved() ? "the least is " : "the least known, but not proved, is ";
        return leastMoves == null ? "the puzzle has no solution" : lead + leastMoves;
    }

    private static String away(Distance distance) {
        return distance.moves()
                .map(moves -> "the goal is " + (distance.proved() ? "" : "at most ") + moves(moves) + " away")
                .orElse("there is no way to the goal");
    }

    private static String moves(BigInteger count) {
        return count + (count.equals(BigInteger.ONE) ? " move" : " moves");
    }

    public void write(JsonGenerator json) throws IOException {
        Grade grade = answer.grade();
        json.writeStringField("verdict", grade.verdict().toString());
        json.writeStringField("moves", Long.toString(grade.moves()));
        json.writeStringField("least", leastMoves);
        json.writeBooleanField("proved", least != null && grade.proved());
        if (grade.fault().isPresent()) {
            json.writeStringField("at", Long.toString(grade.fault().get().at()));
            json.writeStringField("reason", grade.fault().get().reason());
        }
        if (!grade.solved()) {
            json.writeStringField("state", grade.state().toString());
        }
        if (grade.detour().isPresent()) {
            json.writeStringField("detour", Long.toString(grade.detour().get().at()));
            json.writeStringField("afterDetour", number(grade.detour().map(Grade.Detour::remaining)));
        }
        if (grade.remaining().filter(Distance::proved).isPresent()) {
            json.writeStringField("remaining", number(grade.remaining()));
        }
        if (answer.cutOff()) {
            json.writeBooleanField("cutOff", true);
        }
        json.writeNumberField("firstRod", answer.firstRod());
        if (!answer.warnings().isEmpty()) {
            json.writeFieldName("warnings");
            json.writeArray(
                    answer.warnings().toArray(String[]::new),
                    0,
                    answer.warnings().size());
        }
    }

    private static @Nullable String number(Optional<Distance> distance) {
        return distance.flatMap(Distance::moves).map(BigInteger::toString).orElse(null);
    }
}
