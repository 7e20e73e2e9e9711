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
import clocktower.internal.scoring.Rearrangement;
import clocktower.internal.scoring.SumPenalty;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.problem.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Any total whose values are tabulated. It is followed and bounded as it would be in a rule. */
final class MemberCost implements CostTerm {
    private final Expr.Gather total;
    private final Footprint footprint;
    private final ValueTable table;

    /** By the table's id. */
    private final long[] units;

    private final AggregateTerm term;

    MemberCost(Expr.Gather total, Footprint footprint, ValueTable table, long[] units) {
        this.total = total;
        this.footprint = footprint;
        this.table = table;
        this.units = units;
        term = new AggregateTerm(Expr.Gather.Kind.TOTAL, table, units);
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
            public void price(int[] unused, int count, boolean[] next, long[] step, long[] rest) {
                long before = sum.soFar();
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
        if (table instanceof MemberTable members && WindowCostScorer.fits(members)) {
            return new WindowCostScorer(move, members, units);
        }
        Map<Object, Long> unitsOf = new HashMap<>();
        for (int id = 0; id < units.length; id++) {
            unitsOf.put(table.values().get(id), units[id]);
        }
        CompiledExpr formula = ValueTable.formula(total, footprint.instance.evaluator);
        DeltaScorer scorer = DeltaScorer.of(
                footprint, member -> Objects.requireNonNull(unitsOf.get(formula.value(member))), move.counter);
        return CostScorer.of(new SumPenalty(scorer, sum -> sum), move);
    }
}
