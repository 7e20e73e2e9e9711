package clocktower.internal.task.sample;

import clocktower.problem.Rule;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a problem's orders are drawn, or why they cannot be. */
public sealed interface SamplingPlan {
    /** Some order exists. */
    sealed interface Drawn extends SamplingPlan {
        /** Gives each class as its printed member. */
        Sampler sampler();

        default boolean isExact() {
            return !(this instanceof Populated || this instanceof Chained || this instanceof Mixed);
        }
    }

    /** From the counts. The number of orders takes no notice of symmetry. */
    record Counted(Sampler sampler, Supplier<BigInteger> orders) implements Drawn {}

    /** By rejection. */
    record Rejecting(Sampler sampler) implements Drawn {}

    /** In independent parts, each of them exactly. */
    record Parted(Sampler sampler) implements Drawn {}

    /** As Euler tours. */
    record Toured(Sampler sampler) implements Drawn {}

    /** By a walk with an exact tail. */
    record Walked(Sampler sampler) implements Drawn {}

    /** From weighted populations that passed their check, at least for some part. */
    record Populated(Sampler sampler) implements Drawn {}

    /** By Markov chains that passed their check, at least for some part. */
    record Chained(Sampler sampler) implements Drawn {}

    /** By search and mixing, at least for some part. */
    record Mixed(Sampler sampler) implements Drawn {}

    /** No order obeys these rules. */
    record Refusal(
            List<Rule> rules, boolean minimal, @Nullable String reason) implements SamplingPlan {}
}
