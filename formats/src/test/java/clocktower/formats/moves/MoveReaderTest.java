package clocktower.formats.moves;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.tower.Grade.Verdict;
import clocktower.tower.Puzzle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MoveReaderTest {
    private static final MoveReader TWO_DISKS = new MoveReader(Puzzle.classic(2), Budget.standard());

    /** Each is the shortest solution for two disks. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "3\n1 2\n1 3\n2 3\n",
                "1\t2\r1\t3\r2\t3\r3",
                "0 1\n0 2\n1 2",
                "1 2, 1 3, 2 3",
                "1,2\n1,3\n2,3",
                "1,2 1,3 2,3",
                "1,2;1,3;2,3",
                "1;2\n1;3\n2;3",
                "1-2 1-3 2-3",
                "1 1 2\n2 1 3\n1 2 3",
                "A B\nA C\nB C",
                "AB AC BC",
                "\u001B[31m1 2\u001B[0m\n1 3\n2 3",
                "from,to\n1.0,2.0\n1.0,3.0\n2.0,3.0",
                "## Phase 1\n1. A->B\n## Phase 2\n1. A->C\n2. B->C",
                "A->B (not wrong)\nA->C\nB->C",
                "[[1,0,1],[2,0,2],[1,1,2]], see [[1]]",
                "a->b a->c b->c",
                "A → B\nA ⇒ C\nB ➡️ C",
                "A to B, A to C and B to C.",
                "- 1 => 2\n- 1 --> 3\n- 2 > 3",
                "> A -> B\n> A -> C\n> B -> C",
                "1. $A \\to B$\n2. \\(A \\rightarrow C\\)\n3. \\text{B} \\to \\text{C}",
                "1) A->B (disk 1)\n2) A->C (disk 2)\n3) B->C (disk 1)",
                "1: A->B 2: A->C 3: B->C",
                "D1: A->B; D2: A->C; D1: B->C",
                "Disk 1 (A → B)\nDisk 2 (A → C)\nDisk 1 (B → C)",
                "Disk 1 moved from A to B\nDisk 2 moved from A to C\nDisk 1 moved from B to C",
                "move 1 from A to B\nmove 2 from A to C\nmove 1 from B to C\n3",
                "1 from A to B\n2 from A to C\n1 from B to C",
                "Move 1 to 2\nMove 1 to 3\nMove 2 to 3",
                "Move 1 to B\nMove 2 to C\nMove 1 to C",
                "Move disk 1 to peg 2. Move disk 2 to peg 3. Move disk 1 to peg 3.",
                "Move disk 1 to B from A\nMove disk 2 to C from A\nMove disk 1 to C from B",
                "**Step 1:** Move **Disk 1** from *Rod A* to *Rod B*\n\n**Step 2:** Move disk 2 from rod A to rod C\n\n"
                        + "**Step 3:** Move disk 1 from rod B to rod C\n\nTotal: 3 moves",
                "Move 1: Disk 1, from A to B\nMove 2: Disk 2, from A to C\nMove 3: Disk 1, from B to C",
                "Move the top disk from tower A to tower B\nMove a disk from A to C\nMove the small disk from B to C",
                "Move disk 1 from source to auxiliary\nMove disk 2 from the source peg to the target peg\n"
                        + "Move disk 1 from spare to destination",
                "Move disk 1 from source A to destination B\nMove disk 2 from A (source) to C (target)\n"
                        + "Move disk 1 (smallest) from B to C",
                "left -> middle\nleft -> right\nmiddle -> right",
                "Take disk 1 from A and put it on B\nPut disk 2 on C\nPlace disk 1 onto C",
                "Sure! First, move disk 1 from A to B, then move disk 2 from A to C, and finally move disk 1 from B to C.",
                "The moves are A->B, A->C, B->C.",
                "Answer: (1,2), (1,3), (2,3)",
                "move(A, B)\nmove(A, C)\nmove(B, C)",
                "[1,0,1]\n[2,0,2]\n[1,1,2]",
                "1. [1,0,1] - move disk 1 from A to B\n2. [2,0,2]\n3. [1,1,2]",
                "Move disk 1 from A to B (A->B)\nMove disk 2 from A to C [2,0,2]\nMove disk 1 from B to C",
                "[[1,1,2],[2,1,3],[1,2,3]]",
                "[[0,1],[0,2],[1,2]]",
                "[(1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C')]",
                "[\"A->B\", \"A->C\", \"B->C\"]",
                "[\"Move disk 1 from A to B\", \"Move disk 2 from A to C\", \"Move disk 1 from B to C\"]",
                "{\n \"moves\": [\n  [\n   1,\n   0,\n   1\n  ],\n  [\n   2,\n   0,\n   2\n  ],\n  [1, 1, 2]\n ]\n}",
                "```python\nmoves = [\n  [1, 0, 1],  # disk 1 from 0 to 1\n  [2, 0, 2], // big\n  [1, 1, 2],\n]\n```",
                "\\[ \\boxed{[[1,0,1],[2,0,2],[1,1,2]]} \\]",
                "[{\"to\": \"B\", \"from\": \"A\"}, {\"step\": 2, \"fromPeg\": 1, \"to_peg\": 3}, {\"source\": 2, \"target\": 3}]",
                "{\"disk\":1,\"from\":1,\"to\":2}\n{\"disk\":2,\"from\":1,\"to\":3}\n{\"disk\":1,\"from\":2,\"to\":3}",
                "to;from\n2;1\n3;1\n3;2",
                ",disk,from,to\n0,1,1,2\n1,2,1,3\n2,1,2,3",
                "move\tdisk\tfrom\tto\n1\t1\t1\t2\n2\t2\t1\t3\n3\t1\t2\t3",
                "| Move # | Disk | From Peg | To Peg | State |\n|---|:-:|---|---|---|\n| 1 | 1 | A | B | [2] [1] [] |\n"
                        + "| 2 | 2 | A | C | [] [1] [2] |\n| 3 | 1 | B | C | [] [] [2,1] |",
                "| Step | Move |\n|--|--|\n| 1 | A → B |\n| 2 | A → C |\n| 3 | B → C |",
                "Start: [[2,1],[],[]]\nmoves = [[1,0,1],[2,0,2],[1,1,2]]\nEnd: [[],[],[2,1]]",
                "1. Move disk 1 from A to B → A: [2], B: [1], C: []\n2. Move disk 2 from A to C: [[],[1],[2]]\n"
                        + "3. Move disk 1 from B to C\n   A: [], B: [], C: [2, 1]",
                "To move 2 disks from A to C:\nA->B\nNow the big one is free.\nA->C\nB->C\nAll disks went from A to C."
            })
    void everyNotationIsRead(String text) {
        Answer answer = TWO_DISKS.grade(text);
        assertThat(answer.grade().verdict()).isEqualTo(Verdict.OPTIMAL);
        assertThat(answer.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "moves = [[1,0,2],[2,0,2]]. That fails, so:\nmoves = [[1,0,1],[2,0,2],[1,1,2]]",
                "Like [[1,0,2], ...], namely [[1,0,1],[2,0,2],[1,1,2]]",
                "1. A->C\n2. A->C\nHmm.\n1. A->B\n2. A->C\n3. B->C",
                "A->C\nA->C\nThat is wrong.\nA->B\nA->C\nB->C",
                "```\n1 3\n```\n```text\n1 2\n1 3\n2 3\n```",
                "[[1,0,2]] fails. The answer:\nA->B\nA->C\nB->C",
                "[[1,0,1],[2,0,2],[1,1,2]]\nWhy:\n1. Move 1 disks from 0 to 1\n2. Move disk 2 from peg 0 to peg 2",
                "1. A->B\n2. A->C\n3. B->C\nIn short:\n1. Move n-1 disks from A to B\n2. Move disk 2 from A to C",
                "Plan:\n1. Move n-1 disks from A to B\n2. Move the largest disk to C\n\nMoves:\nA->B\nA->C\nB->C"
            })
    void theLastListIsTheAnswerAndTheOthersAreOwnedUpTo(String text) {
        Answer answer = TWO_DISKS.grade(text);
        assertThat(answer.grade().verdict()).isEqualTo(Verdict.OPTIMAL);
        assertThat(answer.warnings()).anyMatch(warning -> warning.matches(".*(2 lists|not read as a move).*"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'1 2\n1\n2 3' | 2",
                "'1 2\n1 x\n2 3' | 2",
                "'1 2\n1 3\n2 3\n1 3 2 1' | 4",
                "'1 2\n1.5 3\n2 3' | 2",
                "'1 ?\n1 3\n2 3' | 1",
                "'1 2\n1 99999999999\n2 3' | 2",
                "'A->B\nA->\nB->C' | 2",
                "'Move disk one from A to B\nMove disk 2 from A to C' | 1",
                "'1 2\ntypo 1 3\n2 3' | 2",
                "'move,from,to\nn/a,1,2\n2,1,3\n3,2,3' | 2",
                "'move,disk,from\n1,1,1' | 1",
                "'Move disk 1 to B\nMvoe disk 2 to C\nMove disk 1 to C' | 2",
                "'A->B\nA->Z\nB->C' | 2",
                "'A->B\nA->C\nB->C->A' | 3",
                "'A->B\n...\nB->C' | 2",
                "'A->B\nDo not forget to go from A to C\nB->C' | 2",
                "'Move disk 1 from A to B\nMove disk two from A to C\nMove disk 1 from B to C' | 2",
                "'Move disk 1 from A to B\nMove disk 2 from A to C\nMvoe disk 1 from B to C' | 3",
                "'1. Move disk 1 from A to B\n2. Move disk 2 from A\n3. Move disk 1 from B to C' | 2",
                "'from,to\n1,2\n1,\n2,3' | 3",
                "'[[1,0,1],\n[2,0],\n[1,1,2]]' | 2",
                "'[[1,0,1],[2],[1,1,2]]' | 1",
                "'[1,0,1]\n[2,0,2,1]\n[1,1,2]' | 2"
            })
    void whatLooksLikeAMoveInTheListIsNeverDropped(String text, int line) {
        assertThatThrownBy(() -> TWO_DISKS.grade(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("line " + line + ",");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'A->B\n\nA->D' | 2 | 3 | there is no rod 4",
                "'1 2\n-1 3' | 2 | 2 | there is no rod -1",
                "'AB AD' | 2 | 1 | there is no rod 4",
                "'Move disk 2 from A to B' | 1 | 1 | disk 2 lies under disk 1 on rod 1",
                "'[[0,0,1]]' | 1 | 1 | there is no disk 0",
                "'[[1,0,1],\n[2,0,3]]' | 2 | 2 | there is no rod 4"
            })
    void aWrongMoveIsNotMended(String text, int move, int line, String reason) {
        Answer answer = TWO_DISKS.grade(text);
        assertThat(answer.grade().fault().orElseThrow().at()).isEqualTo(move);
        assertThat(answer.grade().fault().orElseThrow().reason()).isEqualTo(reason);
        assertThat(answer.illegalMove().orElseThrow().line()).isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'4\n1 2\n1 3\n2 3' | a count of 4, but the list has 3",
                "'1. A->B\n2. A->C\n4. B->C' | from 2 to 4 on line 3",
                "'A->B\nA->C\nB->C\nNote that disk 2 goes from A to C once.' | line 4",
                "'1. A->B\nNow we can go from A to C.\n2. A->C\n3. B->C' | line 2"
            })
    void whatIsPassedOverIsReported(String text, String warning) {
        Answer answer = TWO_DISKS.grade(text);
        assertThat(answer.grade().verdict()).isEqualTo(Verdict.OPTIMAL);
        assertThat(answer.warnings()).singleElement().asString().contains(warning);
    }

    @Test
    void triplesCountFromZeroAndAllElseFromOneUnlessTold() {
        assertThat(TWO_DISKS.grade("[[1,1,2]]").firstRod()).isZero();
        assertThat(TWO_DISKS.grade("[[1,2]]").firstRod()).isOne();
        assertThat(TWO_DISKS.withFirstRod(1).grade("[[1,1,2]]").grade().state()).hasToString("12");
        assertThat(TWO_DISKS.withFirstRod(0).grade("1 2").grade().verdict()).isEqualTo(Verdict.ILLEGAL);
        assertThat(TWO_DISKS.withFirstRod(0).grade("A->B").grade().state()).hasToString("12");
    }

    @Test
    void noMovesAreAListOnlyIfTheTextSaysSo() {
        for (String text : List.of("", "hello", "7")) {
            assertThatThrownBy(() -> TWO_DISKS.grade(text)).hasMessageContaining("no moves");
        }
        for (String text : List.of("0", "moves = []", "Total moves required is 0")) {
            assertThat(TWO_DISKS.grade(text).grade().verdict()).isEqualTo(Verdict.UNSOLVED);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
        byte[] bytes = "\uFEFFA→B\r\nA→C\r\nB→C".getBytes(Charset.forName(encoding));
        assertThat(TWO_DISKS.grade(new ByteArrayInputStream(bytes)).grade().verdict())
                .isEqualTo(Verdict.OPTIMAL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A→B, B→A, ", "A→B\nB→A\n", "1 2, 2 1, ", "(1,2) (2,1) "})
    void aListMayBeLongerThanAnyBuffer(String thereAndBack) throws IOException {
        byte[] bytes = thereAndBack.repeat(30_000).getBytes(UTF_8);
        Answer answer = TWO_DISKS.grade(new ByteArrayInputStream(bytes));
        assertThat(answer.grade().verdict()).isEqualTo(Verdict.UNSOLVED);
        assertThat(answer.grade().moves()).isEqualTo(60_000);
    }

    /** A line like the one before reuses its tokens. Spaces at the end of every second line rule that out. */
    @Test
    void linesThatDifferOnlyInDigitsAreReadAsAnyOthers() {
        String[] pieces = "0|0|0|0.0|-0| |,|->|: |. |Move disk |d0|[|]|(|)|{|}|<answer>|</answer>|def |\\boxed{|```"
                .split("\\|", -1);
        var random = new Random(2);
        for (int round = 0; round < 500; round++) {
            var line = new StringBuilder(random.nextBoolean() ? "0 0" : "");
            random.ints(random.nextInt(5), 0, pieces.length).forEach(piece -> line.append(pieces[piece]));
            var alike = new StringBuilder();
            var padded = new StringBuilder();
            for (int i = 0; i < 6; i++) {
                String next = Pattern.compile("0").matcher(line).replaceAll(zero -> "" + random.nextInt(4));
                alike.append(next).append('\n');
                padded.append(next).append(i % 2 == 0 ? " \n" : "\n");
            }
            assertThat(ModelAnswersTest.result(2, alike.toString()))
                    .as("%s", alike)
                    .isEqualTo(ModelAnswersTest.result(2, padded.toString()));
        }
    }

    @Test
    void anyTextIsGradedOrRefused() {
        String[] pieces =
                ("1 2 0 A C -> to from disk disks move moves peg total answer source word [ [ ] ] ( ) { } , , ; :"
                                + " . - # ... ``` 1.5 <answer> </answer> <think> </think> \\boxed{ final d1 | def wrong \n \n \n")
                        .split(" ", -1);
        var random = new Random(1);
        int graded = 0;
        for (int round = 0; round < 1000 * Integer.getInteger("seeds", 1); round++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(40), 0, pieces.length)
                    .forEach(piece -> text.append(pieces[piece]).append(' '));
            try {
                graded += TWO_DISKS.grade(text.toString()).grade().moves() > 0 ? 1 : 0;
            } catch (BadInputException refused) {
                assertThat(refused).hasMessageFindingMatch("^line \\d+, |^found no moves");
            }
        }
        assertThat(graded).isPositive();
    }
}
