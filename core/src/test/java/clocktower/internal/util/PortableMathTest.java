package clocktower.internal.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PortableMathTest {
    private static void assertNear(double found, double wanted, int ulps) {
        assertThat(found).isCloseTo(wanted, within(ulps * Math.ulp(wanted)));
    }

    @Test
    void itIsWithinAFewUnitsOfStrictMath() {
        Random random = new Random(1);
        for (int trial = 0; trial < 5000; trial++) {
            double any = Math.scalb(1 + random.nextDouble(), random.nextInt(-1070, 1023));
            double small = Math.scalb(random.nextDouble(-1, 1), -random.nextInt(60));
            double power = random.nextDouble(-745, 709);
            assertNear(PortableMath.log(any), StrictMath.log(any), 4);
            assertNear(PortableMath.log(1 + small), StrictMath.log(1 + small), 4);
            assertNear(PortableMath.log1p(small), StrictMath.log1p(small), 6);
            assertNear(PortableMath.exp(power), StrictMath.exp(power), 4);
            assertNear(PortableMath.pow(2 + small, power / 100), StrictMath.pow(2 + small, power / 100), 64);
        }
    }

    @Test
    void theEdgesAreThoseOfStrictMath() {
        for (double x : new double[] {0, -1, -2, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN}) {
            assertThat((Object) PortableMath.log(x)).isEqualTo(StrictMath.log(x));
            assertThat((Object) PortableMath.log1p(x)).isEqualTo(StrictMath.log1p(x));
            assertThat((Object) PortableMath.exp(900 * x)).isEqualTo(StrictMath.exp(900 * x));
        }
        assertThat(PortableMath.log(1)).isZero();
        assertThat(PortableMath.pow(0, 0.7)).isZero();
        assertThat(PortableMath.pow(0, 0)).isOne();
        assertThat(PortableMath.pow(3, 33)).isEqualTo(5_559_060_566_555_523.0);
    }
}
