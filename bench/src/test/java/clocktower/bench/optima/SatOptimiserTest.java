package clocktower.bench.optima;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.formats.rules.RuleReader;
import clocktower.solve.Best;
import clocktower.solve.Solver;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SatOptimiserTest {
    @ParameterizedTest
    @EnumSource
    void bothModelsOfAShapeProveOneValue(Shape shape, @TempDir Path folder) throws Exception {
        Sample sample = new Sample(shape, 8, 1);
        sample.write(folder);
        Path rules = Files.writeString(folder.resolve("shape.rules"), shape.rules);
        Best ours = new RuleReader().file(rules).read().apply(Solver::of).best();
        Outcome theirs = SatOptimiser.solve(sample, 60, 1);
        assertThat(ours.proved() && theirs.proved()).isTrue();
        assertThat(ours.value().longValue()).isEqualTo(theirs.value());
    }
}
