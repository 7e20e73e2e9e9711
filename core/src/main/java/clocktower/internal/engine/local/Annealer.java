package clocktower.internal.engine.local;

import clocktower.common.Budget;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Instance;
import clocktower.internal.objective.CostModel;
import clocktower.internal.objective.Cutoff;
import clocktower.internal.objective.Incumbent;
import clocktower.internal.objective.ObjectiveScorer;
import clocktower.internal.scoring.CostScorer;
import clocktower.internal.scoring.Rearrangement;
import clocktower.internal.semantics.Selections;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Simulated annealing for any objective, with each move scored by its change. Rules may be broken on the way, at a price
 * that rises while they are and falls while they are not. Each round is longer than the last, and starts from the best
 * order so far, by turns hot enough to forget it and just warm.
 */
public final class Annealer {
    private static final int STAGES = 48;

    /** The share of rises that are accepted as rounds start, in turn. */
    private static final double[] FIRST_SHARES = {0.03, 0.002, 0.2, 0.002};

    /** The limits on that share as a round ends, before so many stages take the temperature to nothing. */
    private static final double COLDEST = 1e-5;

    private static final double WARMEST = 0.03;
    private static final int QUENCH = 4;
    private static final double NEARLY = 2e-3;

    /** The sorts of moves take turns of so many steps. Those that have lately gained most for their steps get most turns. */
    private static final int TURN = 512;

    /** The last sort of move looks at all places for an item, if the costs can do that. */
    private static final int SORTS = 7;

    private static final int SWEEP = SORTS - 1;
    private static final double LEAST_SHARE = 0.1;
    private static final double MEMORY = 0.7;
    private static final double MOST_PRICE = 0x1p50;

    /** Quantiles of the exponential distribution: the rise that a move is allowed, in temperatures. */
    private static final double[] RISES = IntStream.range(0, 1 << 15)
            .mapToDouble(i -> -PortableMath.log((i + 0.5) / (1 << 15)))
            .toArray();

    private final Instance instance;
    private final Incumbent incumbent;
    private final @Nullable Cutoff cutoff;
    private final SplitMix64 random;
    private final Rearrangement move;
    private final CostScorer[] terms;
    private final CostScorer[] rules;

    /** By term: the most that the later ones can gain. */
    private final long[] gainsAfter;

    /** By rule: how badly it is broken, and what the proposal adds. */
    private final long[] breaches;

    private final long[] changes;
    private final double[] spent = new double[SORTS];
    private final double[] gained = new double[SORTS];
    private final long[] byPlace;
    private final long[] breachByPlace;
    private final int sorts;
    private final Thermostat thermostat = new Thermostat();
    private long cost;
    private long breach;

    /** Of one unit of breach, in units of cost. */
    private double price = 1;

    private int @Nullable [] best;
    private long least;
    private int rounds;
    private double lastShare = 1e-4;

    /** The least cost, with its breaches, that a turn of this stage ended on. */
    private double low;

    /** The model's kinds must tell apart all that the objective does. Without its costs, scores are approximate. */
    public Annealer(Model model, @Nullable CostModel costs, Incumbent incumbent, long seed, Budget budget) {
        this.incumbent = incumbent;
        instance = model.instance;
        cutoff = costs == null ? null : new Cutoff(costs, incumbent);
        random = new SplitMix64(seed);
        move = new Rearrangement(instance, new StepCounter(budget));
        int[] drawn = new Selections(instance.kinds.items()).draw(random);
        move.start(Arrays.stream(drawn).map(instance.kinds::of).toArray());
        terms = costs == null
                ? new CostScorer[] {new ObjectiveScorer(instance, move)}
                : costs.terms.stream().map(term -> term.scorer(move)).toArray(CostScorer[]::new);
        rules = Stream.concat(
                        costs == null ? Stream.of() : costs.breaches(move, List.of(terms)).stream(),
                        model.constraints.stream()
                                .filter(constraint -> costs == null || !costs.replaces(constraint))
                                .flatMap(constraint -> constraint.penalties(move.counter).stream())
                                .map(penalty -> CostScorer.of(penalty, move)))
                .toArray(CostScorer[]::new);
        breaches = new long[rules.length];
        changes = new long[rules.length];
        gainsAfter = new long[terms.length];
        byPlace = new long[move.n];
        breachByPlace = new long[move.n];
        sorts = Arrays.stream(terms).allMatch(term -> term.sweep(0, byPlace)) ? SORTS : SWEEP;
    }

    /** Cools once, in about so many steps. It needs two items. Throws if the budget is spent. */
    public void round(long steps) {
        start();
        double share = FIRST_SHARES[rounds++ % FIRST_SHARES.length];
        share = Math.max(share, 8 * lastShare);
        double firstShare = share;
        double cooling = PortableMath.pow(lastShare / share, 1.0 / (STAGES - QUENCH));
        double[] lows = new double[STAGES + 1];
        // A short descent shows how large the rises are.
        stage(0, steps / STAGES / 4);
        for (int stage = 1; stage <= STAGES; stage++, share *= cooling) {
            double temperature = thermostat.temperature(share);
            price = rounds == 1 && stage == 1 ? Math.max(1, temperature) : price;
            low = Double.MAX_VALUE;
            double validShare = stage(temperature * Math.min(1, (double) (STAGES - stage) / QUENCH), steps / STAGES);
            lows[stage] = low;
            price = Math.max(
                    1e-6, Math.min(MOST_PRICE, price * (validShare == 0 ? 2.5 : validShare < 0.3 ? 1.3 : 0.8)));
            // A short round is over before anyone waits, and judging an order exactly is dear.
            if (best != null && (stage == STAGES || steps / STAGES > 64L * move.n * move.n)) {
                incumbent.offer(instance.kinds.rows(best, move.n));
                best = null;
            }
        }
        // The next round ends a little colder than this one was when it had made nearly all of its way down.
        double lowest = Arrays.stream(lows, 1, lows.length).min().orElseThrow();
        int settled = 1;
        while (lows[settled] - lowest > (lows[1] - lowest) * NEARLY) {
            settled++;
        }
        double wanted = firstShare * PortableMath.pow(cooling, settled) / 3;
        lastShare = Math.max(COLDEST, Math.min(WARMEST, Math.sqrt(lastShare * wanted)));
    }

    private void start() {
        int[] rows = incumbent.rows();
        move.start(
                rows == null
                        ? move.order()
                        : Arrays.stream(rows).map(instance.kinds::of).toArray());
        cost = Arrays.stream(terms).mapToLong(CostScorer::start).sum();
        findGains();
        Arrays.setAll(breaches, rule -> rules[rule].start());
        breach = Arrays.stream(breaches).sum();
        least = rows == null ? Long.MAX_VALUE : cost;
        best = null;
        note();
    }

    private void findGains() {
        for (int term = terms.length - 2; term >= 0; term--) {
            gainsAfter[term] = Math.min(1L << 60, gainsAfter[term + 1] + terms[term + 1].mostGain());
        }
    }

    private void note() {
        if (breach == 0 && cost < least && (cutoff == null || cost < cutoff.ceiling())) {
            least = cost;
            best = move.order();
        }
    }

    /** Gives the share of the turns that ended on a valid order. */
    private double stage(double temperature, long steps) {
        StepCounter counter = move.counter;
        double[] shares = shares();
        double[] due = new double[sorts];
        int turns = 0;
        int valid = 0;
        for (long until = counter.read() + steps; turns == 0 || counter.read() < until; turns++) {
            int sort = 0;
            for (int other = 1; other < sorts; other++) {
                sort = due[other] < due[sort] ? other : sort;
            }
            long begun = counter.read();
            while (counter.read() < begun + TURN) {
                if (sort == SWEEP ? proposeBest(temperature) : propose(sort)) {
                    double before = (double) cost + price * (double) breach;
                    move.settle(judge(temperature, sort != SWEEP));
                    gained[sort] += Math.max(0, before - (double) cost - price * (double) breach);
                    note();
                }
            }
            spent[sort] += (double) (counter.read() - begun);
            due[sort] += (double) (counter.read() - begun) / shares[sort];
            valid += breach == 0 ? 1 : 0;
            low = Math.min(low, (double) cost + price * (double) breach);
        }
        return (double) valid / turns;
    }

    /** By sort of move. What is known so far then counts less. */
    private double[] shares() {
        double[] rates = IntStream.range(0, sorts)
                .mapToDouble(sort -> gained[sort] / (spent[sort] + 1))
                .toArray();
        double top = Arrays.stream(rates).max().orElseThrow();
        Arrays.setAll(gained, sort -> gained[sort] * MEMORY);
        Arrays.setAll(spent, sort -> spent[sort] * MEMORY);
        return Arrays.stream(rates)
                .map(rate -> LEAST_SHARE + (top > 0 ? rate / top : 0))
                .toArray();
    }

    /** Proposes to take an item to the place where it costs least, after some noise. False if that is its own. */
    private boolean proposeBest(double temperature) {
        int from = random.nextInt(move.n);
        move.counter.add(8 + move.n / 2);
        Arrays.fill(byPlace, 0);
        Arrays.fill(breachByPlace, 0);
        for (CostScorer term : terms) {
            term.sweep(from, byPlace);
        }
        for (CostScorer rule : rules) {
            rule.sweep(from, breachByPlace);
        }
        int to = from;
        double lowest = Double.MAX_VALUE;
        for (int place = 0; place < move.n; place++) {
            double change = (double) byPlace[place] + price * (double) breachByPlace[place];
            if (place != from && change < Math.min(lowest, 0) + 8 * temperature) {
                change -= 4 * temperature * random.nextDouble();
                to = change < lowest ? place : to;
                lowest = Math.min(lowest, change);
            }
        }
        if (to != from) {
            move.shift(Math.min(from, to), to < from ? from : from + 1, Math.max(from, to) + 1);
        }
        return to != from;
    }

    /** False if it drew a move that changes nothing. */
    private boolean propose(int sort) {
        int n = move.n;
        move.counter.add(4);
        int from = random.nextInt(n);
        if (sort == 0) {
            int other = random.nextInt(move.before.length);
            if (move.before[from] == move.before[other] || !move.maySwap(from, other)) {
                return false;
            }
            move.swap(Math.min(from, other), Math.max(from, other));
            return true;
        } else if (n < 2) {
            return false;
        }
        int length = 1 + (sort == 5 || (sort > 1 && from % 2 == 0) ? 1 + random.nextInt(n - 1) : random.small(n - 1));
        from = random.nextInt(n - length + 1);
        if (sort == 1) {
            move.swap(from, from + length - 1);
        } else if (sort >= 4) {
            move.reverse(from, from + length);
        } else {
            int few = sort == 2 ? 1 : random.small(length - 1);
            move.shift(from, from + (random.nextInt(2) == 0 ? few : length - few), from + length);
        }
        return true;
    }

    /** The objective is asked first: the rules can at best give back what their breach costs now. */
    private boolean judge(double temperature, boolean isBlind) {
        long draw = random.nextLong();
        double heat = temperature * RISES[(int) draw & (RISES.length - 1)];
        double refund = breach == 0 ? 0 : price * (double) breach;
        // The thermostat needs whole rises, so a sample of the moves is judged in full.
        boolean sampled = isBlind && draw >>> 61 == 0;
        long limit = sampled ? Long.MAX_VALUE / 2 : (long) Math.min(0x1p60, heat + refund);
        long change = 0;
        for (int term = 0; term < terms.length; term++) {
            long most = limit + gainsAfter[term];
            change += terms[term].change(most - change);
            if (change > most) {
                return false;
            }
        }
        if (change > 0 && sampled) {
            thermostat.saw(change);
        }
        double room = heat - (double) change;
        if (room + refund < 0) {
            return false;
        }
        long allowed = breach + (long) Math.min(0x1p58, Math.floor(room / price));
        long after = 0;
        for (int rule = 0; rule < rules.length; rule++) {
            changes[rule] = rules[rule].change(allowed - after - breaches[rule]);
            after += breaches[rule] + changes[rule];
            if (after > allowed) {
                return false;
            }
        }
        for (CostScorer term : terms) {
            term.accept();
        }
        for (int rule = 0; rule < rules.length; rule++) {
            rules[rule].accept();
            breaches[rule] += changes[rule];
        }
        cost += change;
        findGains();
        breach = after;
        return true;
    }
}
