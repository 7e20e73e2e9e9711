package clocktower.formats.rules;

import static clocktower.formats.rules.RuleReaderTest.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import clocktower.common.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleErrorsTest {
    private static SourceException refusal(String text) {
        return catchThrowableOfType(SourceException.class, () -> read(text));
    }

    @Test
    void anErrorShowsItsStatementAndPointsAtThePlace() {
        assertThat(refusal("line of file \"t\"\nat 1: copies > 0; runs of color: length <= 2 # short"))
                .hasMessage("""
                        test, line 2: there is no column 'color'; did you mean 'colour'?
                          runs of color: length <= 2
                                  ^^^^^""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            every 2: a.copies + <= 3        | <=       | expected a number, a name or '('
            evry 2: 1 < 2                   | evry     | did you mean 'every'?
            every 2 a.copies > 1            | a        | expected ':'
            at 1: 1 < copies < 3            | <        | comparisons do not chain
            at 1: 1 < 2 && 2 < 3            | &&       | write 'and'
            at 1: 1 < 2 adn 2 < 3           | adn      | did you mean 'and'?
            at 1: name == "Ann              | "        | never closed
            at 1: name == Ann               | Ann      | needs quotes
            at 1: copies < 1,5              | ,        | needs a point
            copies > 1                      | copies   | needs its places
            up to mirror at 1: 1 < 2        | at       | or a ';'
            at 1: copies not in 1..2        | not      | goes in front
            at 1: copies in (1, 2)          | ,        | takes a range
            at 1: 2copies > 1               | copies   | needs '*'
            ~at 1: |copies| > 1~            | ~|~      | abs(x)
            at 1: Trial Type > 1            | Type     | backticks
            at 1: Mass (g) > 1              | Mass     | backticks
            at 1: prim(copies)              | prim     | did you mean 'prime'?
            at 1: abs(1, 2) > 1             | abs      | cannot take 2
            at 4: 1 < 2                     | 4        | must be 1..3, not 4
            at 1..10^9: 1 < 2               | 10^9     | must be 1..3
            every 0: 1 < 2                  | 0        | at least 1
            every 1.5: 1 < 2                | 1.5      | whole number
            every k: 1 < 2                  | k        | has no value
            every 2: a != b                 | a        | as in a.name
            every 2: z.name != b.name       | z        | a to h
            every 2: gap > 1                | gap      | only in 'pairs'
            keep 2 betwen same name         | betwen   | did you mean 'between'?
            up to mirorr                    | mirorr   | did you mean 'mirror'?
            up to rotation                  | rotation | needs a ring
            let c = 3                       | c        | a to h
            let n = 1; let n = 2            | n        | use -D
            let n = 2 + 1 / (3 - 3)         | 1 / (3 - 3) | division by zero
            let n = sum(1)                  | sum(1)   | fixed value
            let gap = 1; pairs: gap > 1     | gap      | meaning of its own
            ring of 1..3                    | ring of 1..3 | given once
            minimize 1; maximize 2          | maximize 2   | one objective
            """)
    void aSlipIsNamedWhereItStands(String statement, String culprit, String advice) {
        SourceException error = refusal("line of file \"t\"\n" + statement);
        assertThat(error.reason()).contains(advice);
        assertThat(statement.substring(error.column() - 1, error.column() - 1 + error.length()))
                .isEqualTo(culprit);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            line of 1..1000000000            | too many items
            line of 1..2 times 2000000000    | too many items
            line of 1..10^1000               | too many items
            line of 5..1                     | no items
            line of 1e9999                   | too long
            line of 9^9^9                    | large
            line of file trials.csv          | needs quotes
            line of 1 to 5                   | write '..'
            line of (1                       | expected ')'
            line of file "t" times name      | for row 2 of the table, a whole number is needed here, not "Ann"
            every 2: a < b                   | no items
            """)
    void badItemsAreRefused(String text, String reason) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({"(,)", "abs(,)", "not ,''", "-,''", "2^,''", "a ->,''", "a /,''", "total(at 1:,)", "total(at ,:1)"})
    void deepNestingIsRefusedInAShortMessage(String open, String close) {
        SourceException error = refusal("line of 1..3; at 1: " + (open + " ").repeat(3000) + "a" + close.repeat(3000));
        assertThat(error.reason()).contains("nested too deeply");
        assertThat(error.getMessage()).hasSizeLessThan(600);
    }

    @Test
    void aStatementEndsWithItsLine() {
        assertThat(refusal("line of 1..3; at 1: a > 1 and\n a < 3").reason()).contains("cannot go on in the next line");
    }

    @Test
    void anOverlongTextIsRefused() {
        assertThatThrownBy(() -> read("#".repeat(RuleReader.MAX_LENGTH + 1))).hasMessageContaining("too long");
    }

    @Test
    void aDamagedTextIsReadOrRefusedButNeverCrashes() {
        List<String> words = List.of(("let n = 2 \n ring of file \"t\" times copies + n , 1 .. n ; up to mirror ; "
                        + "at 1 , last : a . name == \"\uD83D\uDE00\" or not - pos ^ 2 in 1 .. 3 ; keep n between same colour where "
                        + "`copies` > 1 ; minimize total ( blocks of 1 : max ( copies , 2 ) ) ; runs of name : length < n")
                .split(" "));
        assertThat(read(String.join(" ", words)).problem().rules()).hasSize(3);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 600; trial++) {
            List<String> damaged = new ArrayList<>(words);
            damaged.set(
                    random.nextInt(words.size()), random.nextBoolean() ? "" : words.get(random.nextInt(words.size())));
            try {
                read(String.join(" ", damaged));
            } catch (BadInputException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(400, 599);
    }
}
