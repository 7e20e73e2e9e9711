package clocktower.formats.moves;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.tower.Grade;
import clocktower.tower.Move;
import clocktower.tower.Puzzle;
import clocktower.tower.Replay;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Known lists, in each notation and inside whatever a model writes round them, get the grade of a plain replay. */
class WrappedAnswerPropertyTest {
    private static final Budget BUDGET = Budget.standard();

    /** In an item: # is its number, D the disk, F and T its rods from 1, f and t from 0, and X and Y their letters. */
    private record Notation(String head, String item, String separator, String foot) {
        static Notation lines(String item) {
            return new Notation("", item, "\n", "");
        }

        String write(List<Move> moves) {
            var text = new StringJoiner(separator, head, foot);
            for (int i = 0; i < moves.size(); i++) {
                text.add(item(i, moves.get(i)));
            }
            return text.toString();
        }

        String item(int index, Move move) {
            return item.replace("%#", "" + (index + 1))
                    .replace("%D", "" + move.disk())
                    .replace("%F", "" + move.from())
                    .replace("%T", "" + move.to())
                    .replace("%f", "" + (move.from() - 1))
                    .replace("%t", "" + (move.to() - 1))
                    .replace("%X", Character.toString('A' + move.from() - 1))
                    .replace("%Y", Character.toString('A' + move.to() - 1));
        }
    }

    private static final List<Notation> NOTATIONS = List.of(
            Notation.lines("Move disk %D from Peg %F to Peg %T"),
            Notation.lines("%#. Move disk %D from peg %f to peg %t."),
            Notation.lines("- **Step %#:** Move disk %D from %X to %Y"),
            Notation.lines("Move #%#: disk%D; rod %F==>%T"),
            Notation.lines("%F %T"),
            Notation.lines("%X %Y"),
            Notation.lines("%D %F %T"),
            Notation.lines("%X -> %Y"),
            Notation.lines("%D : %F -> %T"),
            Notation.lines("%#: %X → %Y"),
            Notation.lines("[%D, %f, %t]"),
            Notation.lines("(move d%D peg%F peg%T)"),
            new Notation("", "%X->%Y", ", ", ""),
            new Notation("", "(%F, %T)", ", ", ""),
            new Notation("", "%X \\to %Y", " \\\\\n", ""),
            new Notation("moves = [", "[%D, %f, %t]", ", ", "]"),
            new Notation("[\n", "  (%D, '%X', '%Y')", ",\n", "\n]"),
            new Notation("[", "\"Move disk %D from %X to %Y\"", ", ", "]"),
            new Notation("{\"moves\": [", "{\"disk\": %D, \"from\": %F, \"to\": %T}", ",\n", "]}"),
            new Notation("disk_id,from_peg,to_peg\n", "%D,%f,%t", "\n", ""),
            new Notation("move_id,from_peg,to_peg,peg0,peg1,peg2\n", "%#,%f,%t,3 2,,1", "\n", ""),
            new Notation("| Step | From | To | Peg 1 |\n|--|--|--|--|\n", "| %# | %F | %T | 2, 1 |", "\n", ""));

    private static final List<String> MARKED = List.of(
            "<answer>%s</answer>",
            "<answer>\n%s\n</answer>",
            "So: <answer>\n```\n%s\n```\n</answer>",
            "$\\boxed{%s}$",
            "Final answer: %s",
            "**Final Answer:**\n\n%s",
            "## Final answer\n```text\n%s\n```",
            "Thus the final answer is:\n%s",
            "Answer: %s");

    private static final List<String> UNMARKED =
            List.of("%s", "```\n%s\n```", "My solution: %s", "Here it is: %s", "The list of moves:\n\n%s");

    private static final List<String> BEFORE = List.of(
            "",
            "It takes 2^n - 1 moves (see [2] and [3].\n\n",
            "The start is [[3, 2, 1], [], []].\n\n",
            "<think>\nPerhaps\n%s\nA->\nFinal answer: 1 3\n</think>\n",
            "%s\n</think>\n\n",
            "A draft:\n%s\n\nWait, that is wrong.\n\n",
            "```python\ndef f(n, a, b):\n    return [[1, 0, 2], [2, 0, 1]]\n```\n\n");

    private static final List<String> AFTER = List.of(
            "",
            "\n",
            "\n\nThat takes as few moves as I could find.",
            "\n\nThe last step is the one that we see in the pair ([1,0,2], [2,0,1]) of the rules.",
            "\n\nAs an example, the first of them:\n%s",
            "\n\nThe idea:\n1. Move the top disks from A to B\n2. Move disk 3 from A to C\n3. Move the disks from B to C",
            "\n\n```js\nfunction f(n) {\n  out.push([1, source, target]);\n}\n```");

    private final Random random = new Random(12);

    @Test
    void whatSurroundsAListDoesNotChangeItsGrade() {
        for (int round = 0; round < 800 * Integer.getInteger("seeds", 1); round++) {
            Puzzle puzzle = Puzzle.classic(3 + random.nextInt(2));
            Notation notation = pick(NOTATIONS);
            List<Move> moves = moves(puzzle);
            String draft = pick(NOTATIONS).write(moves(puzzle));
            boolean marked = random.nextBoolean();
            String before = marked && random.nextInt(4) == 0 ? "%s\n\n" : pick(BEFORE);
            String text = before.formatted(draft)
                    + pick(marked ? MARKED : UNMARKED).formatted(notation.write(moves))
                    + pick(AFTER).formatted(notation.write(moves.subList(0, 2)));

            Answer answer = grade(puzzle, text);
            assertThat(answer.grade()).as(text).isEqualTo(replay(puzzle, moves, notation));
            assertThat(answer.cutOff()).as(text).isFalse();
            answer.illegalMove().ifPresent(span -> {
                int index = (int) answer.grade().fault().orElseThrow().at() - 1;
                assertThat(notation.item(index, moves.get(index)))
                        .as(text)
                        .contains(text.substring((int) span.start(), (int) span.end()));
                assertThat(text.substring(0, (int) span.start() + 1).lines()).hasSize((int) span.line());
            });
        }
    }

    @Test
    void aTextThatStopsInAMoveIsGradedOnTheMovesBefore() {
        for (int round = 0; round < 800; round++) {
            Puzzle puzzle = Puzzle.classic(3);
            Notation notation = pick(NOTATIONS);
            List<Move> moves = moves(puzzle);
            List<Move> whole = moves.subList(0, 4);
            String next = notation.item(whole.size(), moves.get(whole.size()));
            int lastRod = notation.item(whole.size(), new Move(1, 1, 9))
                    .replaceAll("[I8]", "9")
                    .indexOf('9');
            String written = notation.write(whole);
            String text = pick(List.of("", "<answer>", "```\n"))
                    + written.substring(0, written.length() - notation.foot.length())
                    + notation.separator
                    + next.substring(0, 1 + random.nextInt(lastRod));

            Answer answer = grade(puzzle, text);
            assertThat(answer.grade()).as(text).isEqualTo(replay(puzzle, whole, notation));
            assertThat(answer.cutOff()).as(text).isTrue();
        }
    }

    private static Answer grade(Puzzle puzzle, String text) {
        try {
            return new MoveReader(puzzle, BUDGET).grade(text);
        } catch (RuntimeException e) {
            throw new AssertionError(text, e);
        }
    }

    /** A shortest solution, perhaps shortened, and perhaps with a move put in that is most likely illegal. */
    private List<Move> moves(Puzzle puzzle) {
        var solution = puzzle.solve(BUDGET).orElseThrow();
        int length = solution.length().intValueExact() - (random.nextInt(4) == 0 ? 2 : 0);
        List<Move> moves = new ArrayList<>();
        for (int i = 1; i <= length; i++) {
            moves.add(solution.move(BigInteger.valueOf(i)));
        }
        if (random.nextBoolean()) {
            int from = 1 + random.nextInt(3);
            moves.add(
                    random.nextInt(length + 1),
                    new Move(1 + random.nextInt(3), from, 1 + (from + random.nextInt(2)) % 3));
        }
        return moves;
    }

    private static Grade replay(Puzzle puzzle, List<Move> moves, Notation notation) {
        var replay = new Replay(puzzle, BUDGET);
        moves.forEach(move ->
                replay.play(notation.item.contains("%D") ? move.disk() : Replay.UNNAMED, move.from(), move.to()));
        return replay.grade();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
