package clocktower.service.page;

import static clocktower.service.page.Asker.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.solve.Method;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Search view tells why it cuts in the problem's own numbers, whatever the rules read. */
class CutReasonsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ring of 5 from 1..9; up to rotation; every 3: a + b + c <= 11 | the 5 open windows add up to at best 57 > 5×11 = 55
            line of 4 from 1..6; blocks of 2: sum(value) >= 9 | places 1..2: the items still to come add up to 3..8, which does not fit the limits on the open places
            line of 4 from 1..6; pairs: abs(a - b) > gap | no unused item could then stand at place 4
            line of 5 from "A" times 4, "B" times 2; keep 1 between same value | the open places have room for 2 like A, not for 3
            ring of one per n from cross(n in 1..3, side in {"L", "R"}); every 2: a.side == b.side | places 1..2: it fails for 1/L, 2/R
            let edge = edges "cube.csv"; ring of 4 from 0..7; up to rotation; every 2: edge(a, b) | the ring is counted in another turn, with 0 before 1
            let miles = matrix "miles.csv"; line of "Ash", "Bay", "Cove", "Dale"; every 2: miles(a, b) < 20 | places 2..3: it fails for Bay, Dale, as 25 < 20 is false
            let miles = matrix "miles.csv"; ring of 3 from "Ash", "Bay", "Cove", "Dale"; require total(every 2: miles(a, b)) < 62 | it would come to at least 65 > 61
            let far(p, q) = abs(p - q) > 1; line of 1..4; every 2: far(a, b) | places 1..2: it fails for 2, 1
            line of 1..4; places 2..5; every 1: value < place_value | place 3: it fails for 4, as 4 < 4 is false
            line of file "jobs.csv"; column done = before(sum(hours)) + hours; every 1: done <= due + 4 | place 3: it fails for drill, where done is 10 and due + 4 is 8
            line of 1..4; column t = if(pos == 1, value, previous(t) * 2 - value); every 1: t >= 0 | place 3: it fails for 3, where t is -3
            ring of 1..4; column step = value - previous(value); every 1: step < 3 | places 1..2: -1 + 4 = 3 > 2
            line of 1..4; every 1: after(sum(value)) >= value - 1 | place 4: it fails for 4, where after(sum(value)) is 0 and value - 1 is 3
            line of 3 from 1..4; every 1: after(sum(value)) >= value - 1 | place 3: it fails for 3
            line of 1..4; any 3: not (a < c and c < b) | places 1..2: it fails for 1, 3, and 2, which is still to come
            line of 3 from 1..4; any 3: not (a < c and c < b) | places 1..3: it fails for 1, 3, 2
            line of 1..4; require total(any 3: a < b and b < c) <= 1 | it would come to at least 2 > 1
            """)
    void aCutIsExplained(String rules, String detail) {
        JsonNode plain = steps(rules, Method.EXHAUSTIVE);
        JsonNode page = steps(rules, Method.AUTO);
        assertThat(page.get("count")).isEqualTo(plain.get("count"));
        assertThat(page.findValuesAsText("detail")).contains(detail);
    }

    private static JsonNode steps(String rules, Method method) {
        return SHARED.answer("search/steps", new Steps.Question(Asker.source(rules), method, List.of(), 99, 0, 50_000));
    }
}
