package clocktower.internal.objective;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.constraint.aggregate.Accumulator;
import clocktower.internal.constraint.aggregate.AggregateTerm;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.MemberTable;
import clocktower.internal.model.ValueTable;
import clocktower.internal.scoring.CostScorer;
import clocktower.internal.scoring.DeltaScorer;
import clocktower.internal.scoring.ExtremePenalty;
import clocktower.internal.scoring.Rearrangement;
import clocktower.internal.scoring.SumPenalty;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Member;
import clocktower.problem.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** Any total or extreme whose values are tabulated. It is followed and bounded as it would be in a rule. */
final class MemberCost implements CostTerm {
    private final Expr.Gather total;
    private final Expr.Gather.Kind fold;
    private final Footprint footprint;
    private final ValueTable table;

    /** By the table's id. */
    private final long[] units;

    private final AggregateTerm term;

    /** The units are weighted, so a negative weight has turned a highest into a lowest. That is the {@code fold}. */
    MemberCost(Expr.Gather total, Expr.Gather.Kind fold, Footprint footprint, ValueTable table, long[] units) {
        this.fold = fold;
        this.total = total;
        this.footprint = footprint;
        this.table = table;
        this.units = units;
        term = new AggregateTerm(fold, table, units);
    }

    @Override
    public CostAutomaton automaton(Path path) {
        Accumulator sum = new Accumulator(path, term, true, false);
        return new CostAutomaton(path) {
            @Override
            public boolean start() {
                sum.start();
                return true;
            }

            @Override
            public boolean checks(int place) {
                return true;
            }

            @Override
            public boolean admits() {
                sum.advance();
                return true;
            }

            @Override
            public void save(StateWriter out) {
                sum.save(out, false);
            }

            @Override
            public int resources() {
                return fold == Expr.Gather.Kind.TOTAL ? 0 : 1;
            }

            /** An extreme so far is paid for. The higher it is, the less it can still rise, and the more it can fall. */
            @Override
            public long resource(int index) {
                return -sum.soFar();
            }

            @Override
            public void price(int[] unused, int count, boolean[] next, long[] step, long[] rest) {
                long before = path.length == 0 ? 0 : sum.soFar();
                for (int i = 0; i < count; i++) {
                    int kind = unused[i];
                    if (next[kind]) {
                        path.take(kind);
                        sum.advance();
                        step[kind] += sum.soFar() - before;
                        rest[kind] += sum.least() - sum.soFar();
                        path.drop();
                    }
                }
            }
        };
    }

    @Override
    public CostScorer scorer(Rearrangement move) {
        if (fold == Expr.Gather.Kind.TOTAL && table instanceof MemberTable members && WindowCostScorer.fits(members)) {
            return new WindowCostScorer(move, members, units);
        }
        Map<Object, Long> unitsOf = new HashMap<>();
        for (int id = 0; id < units.length; id++) {
            unitsOf.put(table.values().get(id), units[id]);
        }
        CompiledExpr formula = ValueTable.formula(total, footprint.instance.evaluator);
        ToLongFunction<Member> cost = member -> Objects.requireNonNull(unitsOf.get(formula.value(member)));
        if (fold == Expr.Gather.Kind.TOTAL) {
            return CostScorer.of(new SumPenalty(DeltaScorer.of(footprint, cost, move.counter), sum -> sum), move);
        }
        return extremeScorer(cost, move);
    }

    /** The penalty follows the highest of odd scores. */
    private CostScorer extremeScorer(ToLongFunction<Member> cost, Rearrangement move) {
        long sign = fold == Expr.Gather.Kind.HIGHEST ? 1 : -1;
        DeltaScorer scores = DeltaScorer.of(footprint, member -> 2 * sign * cost.applyAsLong(member) + 1, move.counter);
        CostScorer highest = CostScorer.of(new ExtremePenalty(scores), move);
        return new CostScorer() {
            @Override
            public long start() {
                return sign * (highest.start() >> 1);
            }

            @Override
            public long change(long limit) {
                return sign * highest.change(Long.MAX_VALUE) / 2;
            }

            @Override
            public void accept() {
                highest.accept();
            }
        };
    }
}
