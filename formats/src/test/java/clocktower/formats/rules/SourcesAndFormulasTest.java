package clocktower.formats.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.formats.Input;
import clocktower.solve.Solver;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesAndFormulasTest {
    private static long count(String rules, String table) {
        byte[] bytes = table.replace('/', '\n').getBytes(UTF_8);
        return new RuleReader()
                .statements("-e", rules, name -> Input.of(name, new ByteArrayInputStream(bytes)))
                .read()
                .apply(Solver::of)
                .count()
                .value()
                .longValueExact();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            line of 4 from "A" times 2, "B" times 3 | 10
            ring of 4 from 1..6; up to rotation, mirror | 45
            line of 3 from 1..5; at last: value == 5 | 12
            line of one per y from cross(x in 1..3, y in {"p", "q"}) | 18
            line of cross(x in 1..3, y in 1..3) where x < y times 2 | 90
            line of 1..10 where prime(value) | 24
            line of 1..4; places 1..4; every 1: value != place_value | 9
            line of 1..6; every 2: abs(a - b) in {1..2, 4} | 140
            let far(a, b) = abs(a - b) > 1; line of 1..6; every 2: far(b, a) | 90
            let alike(p, q, col) = p.col == q.col; line of cross(x in 1..2, y in 1..2); every 2: not alike(a, b, y) | 8
            line of 1..4; at 1: round(sqrt(value)) == 2 and floor(-value / 2) == -2 and round(-2.5) == -3 | 12
            line of 0..2; at 1: if(value == 0, 0, 2 / value) == ceil(sqrt(0.5)) | 2
            let from = 3; let matrix = 2; let one = 1; line of one..from; at 1: a == matrix | 2
            """)
    void aProblemHasItsCount(String rules, long expected) {
        assertThat(count(rules, "")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0,5,9/5,0,7/9,7,0",
                "0 5 9/5 0 7/9 7 0",
                "0/5,0/9,7,0",
                "0,5,9/,0,7/,,0",
                "0,5,9/0,7/0",
                "id,1,2,3/1,0,5,9/2,5,0,7/3,9,7,0",
                ",1,2,3/1,,5,9/2,5,,7/3,9,7,",
                ",1,2/2,5/3,9,7",
                ",1,2/2,5/3,9,7/Total,14,7",
                "id,1,2,3,Remarks/1,0,,,new/2,5,0/3,9,7,0,old",
                "id,1,2,3,Total/1,0,,,0/2,5,0,,5/3,9,7,0,16/Total,14,7,0,21",
                "Miles, by road//id,1,2,3/1,0/2,5,0/3,9,7,0//Source: Lee, 2019",
                "0,5,9/5,n.a.,7/9,7,0",
                "1,2,3/0,5,9/5,0,7/9,7,0",
                "Miles//;3;2;1/1;9;5,0;0/2;7;0;5/3;0;7;9"
            })
    void eachWayToSaveAMatrixGivesTheSameCells(String table) {
        String rules =
                "let cost = matrix 'f'; line of 1..3; every 2: cost(a, b) == 2 * (a + b) - 1 + if(a + b == 4, 2, if(a + b == 5, -2, 0))";
        assertThat(count(rules, table)).isEqualTo(6);
    }

    @Test
    void aMarkInTheFirstRowOfABareSquareIsNoName() {
        assertThat(count("let cost = matrix 'f'; line of 1..3; every 2: cost(a, b) != 'x'", "0,x,9/5,0,7/9,7,0"))
                .isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id,from,to/1,1,2/2,2,3", "Target,Source/1,2/2,3"})
    void arcsWhoseEndsAreNamedElsewhereAreRefused(String table) {
        assertThatThrownBy(() -> count("let road = arcs 'f'; line of 1..3; every 2: road(a, b)", table))
                .hasMessageContaining("first two columns; move");
    }

    @Test
    void aMatrixWhoseFirstRowMayBeNamesIsAskedAbout() {
        String table = "-,5,9/5,-,7/9,7,-";
        String rules = "let cost = matrix 'f'%s; line of 1..3; every 2: cost(a, b) < 9";
        assertThatThrownBy(() -> count(rules.formatted(""), table)).hasMessageContaining("'without header'");
        assertThat(count(rules.formatted(" without header"), table)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,2/2,3", "from,to/1,2/2,3", "1 2/2 3", "u;v;miles/1;2;7/2;3;8"})
    void edgesGoBothWaysAndArcsOne(String table) {
        assertThat(count("let road = edges 'f'; line of 1..3; every 2: road(a, b)", table))
                .isEqualTo(2);
        assertThat(count("let road = arcs 'f'; line of 1..3; every 2: road(a, b)", table))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            let m = matrix "f"; line of 1..3; every 2: m(a, b) < 9 | named '3'
            let p(x) = q(x); let q(x) = p(x); line of 1..3 | calls itself
            let p(x) = x + x + x + x; line of 1..3; at 1: p(p(p(p(p(p(p(p(p(p(a)))))))))) > 0 | too large
            line of 1..3; at 1: round(sqrt(a) + 1) > 1 | directly inside
            line of 1..3; at 1: floor(sqrt(a - 2)) > 0 | not negative
            line of cross(x in 1..200, y in 1..200) | too large
            line of 4 from 1..3 | cannot choose 4 of 3
            line of 1..3; places 1..2 | 3 places, but 2 rows
            """)
    void aFaultIsToldAtItsPlace(String rules, String message) {
        assertThatThrownBy(() -> count(rules, "0,1/1,0"))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining(message);
    }
}
