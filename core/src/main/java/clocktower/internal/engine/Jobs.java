package clocktower.internal.engine;

import clocktower.common.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arithmetic on the numbers that jobs give. Terms of sums and factors of products must have no modulus. */
public final class Jobs {
    /** For a structure that is too large for a method. It must not be run. */
    public static final Job OUT_OF_REACH = new Constant(BigInteger.ZERO, Double.POSITIVE_INFINITY);

    public static final Job ZERO = constant(BigInteger.ZERO);

    private Jobs() {}

    public static Job constant(BigInteger value) {
        return new Constant(value, 0);
    }

    public static Job times(Job job, BigInteger factor) {
        return scaled(job, factor, BigInteger.ONE);
    }

    /** The divisor must divide the job's number. */
    public static Job over(Job job, BigInteger divisor) {
        return scaled(job, BigInteger.ONE, divisor);
    }

    private static Job scaled(Job job, BigInteger times, BigInteger over) {
        return new Concatenation(
                List.of(job), List.of(BigInteger.ONE), job.reduction().scaled(times, over));
    }

    /** Its parts are those of all the terms. No term may be a {@link #packedProduct}. */
    public static Job sum(List<Job> terms) {
        List<Reduction> own = terms.stream().map(Job::reduction).toList();
        BigInteger divisor =
                own.stream().map(Reduction::divisor).reduce(BigInteger.ONE, (a, b) -> a.multiply(b.divide(a.gcd(b))));
        List<BigInteger> scales = own.stream()
                .map(term -> term.multiplier().multiply(divisor.divide(term.divisor())))
                .toList();
        return new Concatenation(terms, scales, Reduction.signed(BigInteger.ZERO, BigInteger.ONE, divisor));
    }

    /** The parts of all the jobs, with each job's shares multiplied by its scale. Their sum is the caller's to read. */
    public static Job concatenation(List<Job> jobs, List<BigInteger> scales) {
        return new Concatenation(jobs, scales, Reduction.SUM);
    }

    /** A job whose number is at least 0, and at most {@code most}. */
    public record Factor(Job job, BigInteger most) {}

    /** Its parts are those of all the factors, each of which adds up in a {@linkplain Reduction#fields field} of its own. */
    public static Job packedProduct(List<Factor> factors) {
        BigInteger times = BigInteger.ONE;
        BigInteger over = BigInteger.ONE;
        List<Factor> open = new ArrayList<>();
        for (Factor factor : factors) {
            if (factor.job() instanceof Constant known && known.cost() == 0) {
                times = times.multiply(known.value());
            } else {
                open.add(factor);
            }
        }
        if (open.isEmpty() || times.signum() == 0) {
            return constant(times);
        } else if (open.size() == 1) {
            return times(open.get(0).job(), times);
        }
        // The lowest field has the shortest shares.
        open.sort(Comparator.comparingInt(factor -> -factor.job().parts()));
        List<Integer> fields = new ArrayList<>();
        List<BigInteger> scales = new ArrayList<>();
        BigInteger scale = BigInteger.ONE;
        for (Factor factor : open) {
            Reduction own = factor.job().reduction();
            int bits = factor.most().multiply(own.divisor()).bitLength();
            fields.add(bits);
            scales.add(scale);
            scale = scale.shiftLeft(bits);
            times = times.multiply(own.multiplier());
            over = over.multiply(own.divisor());
        }
        return new Concatenation(
                open.stream().map(Factor::job).toList(),
                scales,
                new Reduction(BigInteger.ZERO, times, over, false, List.copyOf(fields.subList(0, open.size() - 1))));
    }

    /**
     * A product that can be a term of a sum. Its parts are those of the dearest factor. The other factors are worked out
     * once in each process, by the threads that need them.
     */
    public static Job product(List<Job> factors) {
        if (factors.contains(ZERO)) {
            return ZERO;
        }
        List<Job> sorted = factors.stream()
                .sorted(Comparator.comparingDouble(job -> -job.cost()))
                .toList();
        return new ProductOfJobs(
                sorted.get(0), sorted.stream().skip(1).map(Cofactor::new).toList());
    }

    public static BigInteger factorial(int n) {
        return IntStream.rangeClosed(2, n).mapToObj(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply);
    }

    private record Constant(BigInteger value, double cost) implements Job {
        @Override
        public int parts() {
            return 1;
        }

        @Override
        public BigInteger share(int part, Budget budget) {
            return value;
        }
    }

    private record ProductOfJobs(Job dearest, List<Cofactor> others) implements Job {
        @Override
        public double cost() {
            return dearest.cost()
                    + others.stream().mapToDouble(other -> other.job.cost()).sum();
        }

        @Override
        public int parts() {
            return dearest.parts();
        }

        @Override
        public BigInteger share(int part, Budget budget) {
            Budget silent = budget.withProgress(share -> {});
            BigInteger product = BigInteger.ONE;
            for (Cofactor other : others) {
                product = product.multiply(other.value(silent));
            }
            return product.signum() == 0 ? product : product.multiply(dearest.share(part, budget));
        }

        @Override
        public Reduction reduction() {
            return dearest.reduction();
        }
    }

    /** A job whose number is kept. Threads that ask at once divide its parts among them. */
    private static final class Cofactor {
        private final Job job;
        private final AtomicInteger claimed = new AtomicInteger();
        private final List<KeptShare> shares;
        private volatile @Nullable BigInteger value;

        Cofactor(Job job) {
            this.job = job;
            shares = Stream.generate(KeptShare::new).limit(job.parts()).toList();
        }

        BigInteger value(Budget budget) {
            BigInteger known = value;
            if (known == null) {
                for (int part = claimed.getAndIncrement(); part < shares.size(); part = claimed.getAndIncrement()) {
                    shares.get(part).get(job, part, budget);
                }
                // This waits for the parts of other threads, and takes over any that they gave up.
                BigInteger sum = BigInteger.ZERO;
                for (int part = 0; part < shares.size(); part++) {
                    sum = sum.add(shares.get(part).get(job, part, budget));
                }
                known = job.reduction().apply(sum);
                value = known;
            }
            return known;
        }
    }

    private static final class KeptShare {
        private @Nullable BigInteger share;

        synchronized BigInteger get(Job job, int part, Budget budget) {
            if (share == null) {
                share = job.share(part, budget);
            }
            return share;
        }
    }
}
