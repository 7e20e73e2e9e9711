package clocktower.formats.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.formats.Input;
import clocktower.formats.tables.Table;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GivenItemsTest {
    private static final Input TABLE = Input.of("t.csv", "word,kind,n\nx,A,2\ny,B,1\nx,A,2\nz,A,0\n".getBytes(UTF_8));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ring of %s times n",
                "line of 2 from %s where kind == 'A'",
                "line of cross(%s, side in {'L', 'R'})",
                "line of %s, 'rest'; keep order of same kind"
            })
    void theyAreASourceLikeAFile(String rules) {
        Problem fromFile = problem(new RuleReader(), rules.formatted("file 't'"));
        Table table = Table.read(TABLE);

        assertThat(problem(new RuleReader().items(TABLE), rules.formatted("items"))
                        .fingerprint())
                .isEqualTo(fromFile.fingerprint());
        assertThat(problem(new RuleReader().items(Items.table(table.columns(), table.rows())), rules.formatted("items"))
                        .fingerprint())
                .isEqualTo(fromFile.fingerprint());
    }

    @Test
    void aloneTheyMakeALine() {
        assertThat(problem(new RuleReader().items(Items.range(1, 4)), "every 2: a < b")
                        .fingerprint())
                .isEqualTo(problem(new RuleReader(), "line of 1..4; every 2: a < b")
                        .fingerprint());
    }

    @Test
    void theyAreNeverPassedOver() {
        assertThatThrownBy(() -> problem(new RuleReader().items(TABLE), "line of 1..4"))
                .hasMessageContaining("leaves out the items that were given");
        assertThatThrownBy(() -> problem(new RuleReader().items(TABLE), "let items = 3; line of items"))
                .hasMessageContaining("give the value another name");
    }

    @Test
    void withoutThemTheWordIsAnyName() {
        assertThat(problem(new RuleReader(), "let items = 3; line of items, 4").items())
                .isEqualTo(Items.numbers(3, 4));
    }

    private static Problem problem(RuleReader reader, String rules) {
        return reader.statements("rules", rules, name -> TABLE).read().problem();
    }
}
