package clocktower.bench.optima;

import com.google.ortools.Loader;
import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CircuitConstraint;
import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverSolutionCallback;
import com.google.ortools.sat.CpSolverStatus;
import com.google.ortools.sat.IntVar;
import com.google.ortools.sat.IntervalVar;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.sat.Literal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A sample in CP-SAT, by each shape's usual model. */
final class SatOptimiser {
    /** Hears each arc between two items. */
    private interface Arcs {
        void add(int from, int to, BoolVar used);
    }

    private final Sample sample;
    private final int n;
    private final CpModel model = new CpModel();
    private final LinearExprBuilder objective = LinearExpr.newBuilder();

    private SatOptimiser(Sample sample) {
        this.sample = sample;
        n = sample.n;
    }

    /** The clock starts once the model is built. */
    static Outcome solve(Sample sample, double seconds, int workers) {
        Loader.loadNativeLibraries();
        CpSolver solver = new CpSolver();
        solver.getParameters().setMaxTimeInSeconds(seconds).setNumWorkers(workers);
        List<Outcome.Find> finds = Collections.synchronizedList(new ArrayList<>());
        CpSolverStatus status = solver.solve(new SatOptimiser(sample).build(), new CpSolverSolutionCallback() {
            @Override
            public void onSolutionCallback() {
                finds.add(new Outcome.Find(Math.round(objectiveValue()), wallTime()));
            }
        });
        if (status == CpSolverStatus.MODEL_INVALID || status == CpSolverStatus.INFEASIBLE) {
            throw new IllegalStateException("each sample has a valid order, but CP-SAT says " + status);
        }
        return new Outcome(List.copyOf(finds), status == CpSolverStatus.OPTIMAL, solver.wallTime());
    }

    private CpModel build() {
        switch (sample.shape) {
            case TOUR, DIRECTED_TOUR -> circuit(false, true, (from, to, used) -> {});
            case PLAYLIST -> circuit(true, true, (from, to, used) -> {});
            case PRECEDENCES -> precedences();
            case TIME_WINDOWS -> windows();
            case TARDINESS -> tardiness();
            case TALENT -> talent();
            case RANKING -> ranking();
            case ARRANGEMENT -> arrangement();
            case CARS -> cars();
        }
        if (sample.shape.maximizes()) {
            model.maximize(objective);
        } else {
            model.minimize(objective);
        }
        return model;
    }

    /** A path is a circuit through one more node. */
    private void circuit(boolean isPath, boolean arcsCost, Arcs arcs) {
        CircuitConstraint circuit = model.addCircuit();
        for (int from = 0; from < n; from++) {
            for (int to = 0; to < n; to++) {
                if (from != to && sample.matrix[from][to] >= 0) {
                    BoolVar used = model.newBoolVar("");
                    circuit.addArc(from, to, used);
                    objective.addTerm(used, arcsCost ? sample.matrix[from][to] : 0);
                    arcs.add(from, to, used);
                }
            }
            if (isPath) {
                circuit.addArc(from, n, model.newBoolVar(""));
                circuit.addArc(n, from, model.newBoolVar(""));
            }
        }
    }

    private IntVar[] variables(long most) {
        return IntStream.range(0, n)
                .mapToObj(item -> model.newIntVar(0, most, ""))
                .toArray(IntVar[]::new);
    }

    private void precedences() {
        IntVar[] place = variables(n - 1);
        circuit(
                true,
                true,
                (from, to, used) -> model.addEquality(place[to], LinearExpr.affine(place[from], 1, 1))
                        .onlyEnforceIf(used));
        for (int late = 0; late < n; late++) {
            for (int early = 0; early < n; early++) {
                if (sample.matrix[late][early] < 0) {
                    model.addLessThan(place[early], place[late]);
                }
            }
        }
    }

    /** The travel along the circuit is also a bound on the end, which helps the linear relaxation. */
    private void windows() {
        int[] open = sample.column("open");
        int[] close = sample.column("close");
        IntVar[] time = IntStream.range(0, n)
                .mapToObj(town -> model.newIntVar(open[town], town == 0 ? 0 : close[town], ""))
                .toArray(IntVar[]::new);
        IntVar end = model.newIntVar(0, Arrays.stream(close).max().orElseThrow() + 100L, "");
        LinearExprBuilder travel = LinearExpr.newBuilder();
        circuit(false, false, (from, to, used) -> {
            travel.addTerm(used, sample.matrix[from][to]);
            model.addGreaterOrEqual(to == 0 ? end : time[to], LinearExpr.affine(time[from], 1, sample.matrix[from][to]))
                    .onlyEnforceIf(used);
        });
        model.addGreaterOrEqual(end, travel);
        objective.add(end);
    }

    /** The starts of jobs that run one at a time, with no time to spare. */
    private IntVar[] schedule(int[] lengths) {
        int total = Arrays.stream(lengths).sum();
        IntVar[] start = Arrays.stream(lengths)
                .mapToObj(length -> model.newIntVar(0, (long) total - length, ""))
                .toArray(IntVar[]::new);
        model.addNoOverlap(IntStream.range(0, n)
                .mapToObj(job -> model.newFixedSizeIntervalVar(start[job], lengths[job], ""))
                .toArray(IntervalVar[]::new));
        return start;
    }

    private void tardiness() {
        int[] lengths = sample.column("p");
        IntVar[] start = schedule(lengths);
        IntVar[] late = variables(Arrays.stream(lengths).sum());
        for (int job = 0; job < n; job++) {
            model.addGreaterOrEqual(
                    late[job], LinearExpr.affine(start[job], 1, (long) lengths[job] - sample.column("due")[job]));
            objective.addTerm(late[job], sample.column("w")[job]);
        }
    }

    private void talent() {
        int[] days = sample.column("days");
        int total = Arrays.stream(days).sum();
        IntVar[] start = schedule(days);
        model.addLessThan(start[0], start[1]);
        for (int actor = 0; actor < Shape.WAGES.size(); actor++) {
            int[] plays = sample.column("x" + actor);
            IntVar comes = model.newIntVar(0, total, "");
            IntVar stays = model.newIntVar(
                    IntStream.range(0, n)
                            .map(scene -> plays[scene] * days[scene])
                            .sum(),
                    total,
                    "");
            IntVar goes = model.newIntVar(0, total, "");
            model.addEquality(goes, LinearExpr.sum(new IntVar[] {comes, stays}));
            for (int scene = 0; scene < n; scene++) {
                if (plays[scene] > 0) {
                    model.addLessOrEqual(comes, start[scene]);
                    model.addGreaterOrEqual(goes, LinearExpr.affine(start[scene], 1, days[scene]));
                }
            }
            objective.addTerm(stays, Shape.WAGES.get(actor));
        }
    }

    /** A variable for each pair, and no three in a cycle. */
    private void ranking() {
        Literal[][] before = new Literal[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                before[i][j] = model.newBoolVar("");
                before[j][i] = before[i][j].not();
                objective.addTerm(before[i][j], sample.matrix[i][j]).addTerm(before[j][i], sample.matrix[j][i]);
                for (int k = 0; k < j; k++) {
                    model.addBoolOr(new Literal[] {before[i][j], before[j][k], before[k][i]});
                    model.addBoolOr(new Literal[] {before[j][i], before[k][j], before[i][k]});
                }
            }
        }
    }

    /** With the degree bound: a node has at most two neighbours at each distance. */
    private void arrangement() {
        IntVar[] place = variables(n - 1);
        model.addAllDifferent(place);
        model.addLessThan(place[0], place[1]);
        List<List<IntVar>> edges = IntStream.range(0, n)
                .<List<IntVar>>mapToObj(node -> new ArrayList<>())
                .toList();
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                if (sample.matrix[i][j] > 0) {
                    IntVar gap = model.newIntVar(1, n - 1L, "");
                    model.addAbsEquality(
                            gap, LinearExpr.newBuilder().add(place[i]).addTerm(place[j], -1));
                    objective.add(gap);
                    edges.get(i).add(gap);
                    edges.get(j).add(gap);
                }
            }
        }
        for (List<IntVar> own : edges) {
            model.addGreaterOrEqual(
                    LinearExpr.sum(own.toArray(IntVar[]::new)), (own.size() + 1L) * (own.size() + 1) / 4);
        }
    }

    /** A variable for each place and model, and one for each window that is over its limit. */
    private void cars() {
        int options = Shape.MOST.size();
        Map<Integer, Integer> demand = new TreeMap<>();
        for (int car = 0; car < n; car++) {
            int own = car;
            demand.merge(
                    IntStream.range(0, options)
                            .map(option -> sample.column("o" + option)[own] << option)
                            .sum(),
                    1,
                    Integer::sum);
        }
        List<Integer> models = List.copyOf(demand.keySet());
        BoolVar[][] holds = new BoolVar[n][models.size()];
        for (BoolVar[] place : holds) {
            Arrays.setAll(place, kind -> model.newBoolVar(""));
            model.addExactlyOne(place);
        }
        demand.forEach((kind, count) -> model.addEquality(
                LinearExpr.sum(Arrays.stream(holds)
                        .map(place -> place[models.indexOf(kind)])
                        .toArray(BoolVar[]::new)),
                count));
        for (int option = 0; option < options; option++) {
            int bit = 1 << option;
            BoolVar[] has = new BoolVar[n];
            for (int place = 0; place < n; place++) {
                BoolVar[] here = holds[place];
                has[place] = model.newBoolVar("");
                model.addEquality(
                        has[place],
                        LinearExpr.sum(IntStream.range(0, models.size())
                                .filter(kind -> (models.get(kind) & bit) != 0)
                                .mapToObj(kind -> here[kind])
                                .toArray(BoolVar[]::new)));
            }
            for (int first = 0; first + Shape.AMONG.get(option) <= n; first++) {
                BoolVar over = model.newBoolVar("");
                model.addLessOrEqual(
                                LinearExpr.sum(Arrays.copyOfRange(has, first, first + Shape.AMONG.get(option))),
                                Shape.MOST.get(option))
                        .onlyEnforceIf(over.not());
                objective.add(over);
            }
        }
    }
}
