package clocktower.internal.automaton;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.RandomAlong;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.DepthFirstSearch;
import clocktower.internal.engine.depthfirst.Memoiser;
import clocktower.internal.semantics.Orders;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.problem.Problem;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StateTest {
    private static final int SEEDS = Integer.getInteger("seeds", 1);

    /** The receiver compiles the problem by itself, and is given nothing but the words. */
    @Test
    void aStateSentToAnotherModelHasTheSameCompletions() {
        int loaded = 0;
        for (int seed = 0; seed < 190 * SEEDS; seed++) {
            Random random = new Random(seed);
            Problem problem =
                    switch (seed < 160 * SEEDS ? seed % 4 : -1) {
                        case -1 -> RandomAlong.next(random, 3 + seed % 4);
                        case 0 -> Shapes.any(random, 8);
                        case 1 -> Shapes.windowSums(random, 8);
                        default -> RandomProblems.next(random, 3 + seed % 5);
                    };
            SearchSpace space = Shapes.space(problem);
            for (BurnsideTerm term : BurnsideSum.of(space).list()) {
                Cursor sender = space.cursor(term);
                Cursor receiver = Shapes.space(problem).cursor(term);
                while (sender.path.length < problem.size()) {
                    long[] state = saved(sender);
                    receiver.load(sender.path.length, state, 0);
                    BigInteger expected = completions(sender);
                    assertThat(completions(receiver))
                            .as("seed %d: %s", seed, Shapes.describe(problem))
                            .isEqualTo(expected);
                    if (expected.signum() > 0 && space.kinds().areSingle()) {
                        assertThat(saved(receiver)).as("seed %d", seed).isEqualTo(state);
                    }
                    loaded += expected.signum();
                    if (!step(sender, random)) {
                        break;
                    }
                }
                receiver.moveTo(new int[0]);
                assertThat(completions(receiver)).as("seed %d", seed).isEqualTo(completions(space.cursor(term)));
            }
        }
        assertThat(loaded).isGreaterThan(160);
    }

    private static long[] saved(Cursor cursor) {
        int width = cursor.save();
        return Arrays.copyOf(cursor.saved(), width);
    }

    private static boolean step(Cursor cursor, Random random) {
        int[] kinds = cursor.candidates();
        Orders.shuffle(kinds, random);
        return Arrays.stream(kinds).anyMatch(cursor::push);
    }

    private static BigInteger completions(Cursor cursor) {
        return new DepthFirstSearch(cursor, new Memoiser(cursor, null, 0, false))
                .count(Budget.untimed(), () -> {})
                .value();
    }
}
