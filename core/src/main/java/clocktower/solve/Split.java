package clocktower.solve;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.internal.automaton.Technique;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.Parts;
import clocktower.internal.engine.depthfirst.PartsFormat;
import clocktower.internal.model.Kinds;
import clocktower.internal.task.count.Coverage;
import clocktower.internal.task.count.JobParts;
import clocktower.internal.task.count.Planner;
import clocktower.internal.task.count.WholeJob;
import clocktower.problem.Problem;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A count cut into independent parts, the same for threads, checkpoints and clusters. A part is a prefix and the
 * way symmetry was broken, in terms of the problem's rows, or a numbered part of another {@link #method}'s work. Any
 * other problem refuses it.
 *
 * @serial exclude
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does allow the tag on a class
public final class Split implements Serializable {
    private static final long serialVersionUID = 1;

    /** Prefixes for depth-first search, or else a job's parts. */
    private final @Nullable Parts parts;

    private final @Nullable JobParts jobParts;

    /** That of its problem. Empty for a text of version 1, which has none. */
    private final String fingerprint;

    Split(Parts parts, String fingerprint) {
        this.parts = parts;
        this.fingerprint = fingerprint;
        jobParts = null;
    }

    Split(JobParts jobParts, String fingerprint) {
        this.jobParts = jobParts;
        this.fingerprint = fingerprint;
        parts = null;
    }

    /** Reads what {@link #toText} wrote, in this release or an earlier one. */
    public static Split fromText(String text) {
        String[] fields = text.split(";", 3);
        if (fields.length == 3 && fields[0].equals("1")) {
            return new Split(PartsFormat.read(fields[1] + ";" + fields[2]), "");
        } else if (fields.length == 3 && fields[0].equals("2") && fields[1].matches("[0-9a-f]{64}")) {
            return fields[2].matches("[a-z].*")
                    ? new Split(JobParts.fromText(fields[2]), fields[1])
                    : new Split(PartsFormat.read(fields[2]), fields[1]);
        }
        throw new BadInputException("the split is damaged, or from a later release");
    }

    /** One line of ASCII. */
    public String toText() {
        return (fingerprint.isEmpty() ? "1;" : "2;" + fingerprint + ";")
                + (jobParts != null ? jobParts.toText() : PartsFormat.write(parts()));
    }

    /** The number of parts. They are numbered from 0. */
    public int size() {
        return jobParts != null ? jobParts.size() : parts().list().size();
    }

    /** The method that counts the parts. */
    public Method method() {
        return jobParts != null ? Method.named(jobParts.method()) : Method.DEPTH_FIRST;
    }

    /** The problem's count from the sum of all parts' shares. A share may be negative. */
    public BigInteger total(BigInteger sumOfShares) {
        return jobParts != null
                ? jobParts.total(sumOfShares)
                : sumOfShares.divide(parts().burnside().divisor());
    }

    /** From the sum of some shares, a number that the count is at least. Part of a signed sum shows only 0. */
    public BigInteger atLeast(BigInteger sumOfShares) {
        return jobParts != null ? jobParts.atLeast(sumOfShares) : total(sumOfShares);
    }

    Parts parts() {
        return Objects.requireNonNull(parts);
    }

    @Nullable
    JobParts jobParts() {
        return jobParts;
    }

    /** What a part's snapshots are kept under. */
    String nameOf(int part) {
        return toText() + " part " + part;
    }

    void requireOwn(Problem problem) {
        if (!fingerprint.equals(problem.fingerprint())) {
            throw new BadInputException("the split was made for another problem");
        }
    }

    /** Plans the job again. Refuses any problem but the split's own. */
    Job job(Problem problem, Budget budget) {
        JobParts stored = Objects.requireNonNull(jobParts);
        requireOwn(problem);
        SearchSpace space = SearchSpace.reproducible(problem, budget);
        BurnsideSum burnside = BurnsideSum.of(space);
        Planner.Choice choice = new Planner(space, burnside, budget).named(stored.method());
        Job job = choice == null ? null : choice.job();
        WholeJob whole = job == null ? null : WholeJob.of(stored.method(), job, space, burnside, budget);
        if (whole == null || !stored.equals(whole.parts())) {
            throw new BadInputException("the split is for the method " + stored.method()
                    + ", which needs more memory, or the release that made the split");
        }
        return whole.job();
    }

    /** The problem's search space in the kinds that the parts name. Refuses any problem but the split's own. */
    SearchSpace space(Problem problem, Set<Technique> techniques, Budget budget) {
        Parts parts = parts();
        int[] kindOfRow = parts.kindOfRow().stream().mapToInt(kind -> kind).toArray();
        boolean named = !fingerprint.isEmpty();
        if (kindOfRow.length == problem.items().rows().size()
                && parts.isWellFormed(problem.size())
                && (!named || fingerprint.equals(problem.fingerprint()))) {
            UnaryOperator<Kinds> stored = kinds -> problem.placesAll() ? kinds.dividedBy(kindOfRow) : kinds;
            Set<Technique> merging = EnumSet.of(Technique.MERGE);
            merging.addAll(techniques);
            SearchSpace space = SearchSpace.of(problem, merging, budget, stored);
            if (Arrays.equals(space.kinds().ofRows(), kindOfRow)
                    && (named
                            || Coverage.isWhole(
                                    parts,
                                    SearchSpace.of(problem, EnumSet.allOf(Technique.class), budget, stored),
                                    budget))) {
                return space;
            }
        }
        throw new BadInputException("the split was made for another problem");
    }
}
