package clocktower.tower;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PuzzlesTest {
    private static final Budget BUDGET = Budget.standard();

    @ParameterizedTest
    @CsvSource({
        "3, any, 6, 0",
        "3, any, 6, 20",
        "3, any, 12, 4095",
        "3, any, 200, 1000000000000000000000",
        "3, cyclic, 10, 20000",
        "3, row, 9, 19000",
        "4, any, 8, 33",
        "4, any, 50, 9",
        "5, star, 5, 20"
    })
    void puzzlesAreDifferentAtTheDistanceAndRepeatable(int rods, String allowed, int disks, BigInteger distance) {
        var moves = AllowedMoves.parse(allowed, rods);
        List<Puzzle> puzzles = Puzzles.atDistance(moves, disks, distance, 4, 7, BUDGET);
        assertThat(puzzles).hasSize(4).doesNotHaveDuplicates();
        assertThat(puzzles)
                .allSatisfy(
                        puzzle -> assertThat(puzzle.distance(BUDGET).moves()).contains(distance));
        assertThat(Puzzles.atDistance(moves, disks, distance, 4, 7, BUDGET.withThreads(1)))
                .isEqualTo(puzzles);
    }

    @Test
    void thereAreFewerOnlyWhenNoMoreExist() {
        for (var moves : List.of(AllowedMoves.any(3), AllowedMoves.any(4), AllowedMoves.parse("1>2,2>3", 3))) {
            for (int distance : new int[] {1, 3, 5, 7, 8}) {
                long pairs = PlainSearch.states(3, moves.rods()).stream()
                        .flatMap(start -> PlainSearch.distancesFrom(start, moves).values().stream())
                        .filter(found -> found == distance)
                        .count();
                assertThat(Puzzles.atDistance(moves, 3, BigInteger.valueOf(distance), (int) pairs + 1, 1, BUDGET))
                        .hasSize((int) pairs);
            }
        }
    }
}
