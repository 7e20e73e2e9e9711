package clocktower.internal.semantics;

import clocktower.problem.Expr;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Looks into expression trees. */
public final class Exprs {
    private Exprs() {}

    public static List<Expr> children(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            return apply.operands();
        } else if (expr instanceof Expr.Aggregate aggregate) {
            return List.of(aggregate.argument());
        } else if (expr instanceof Expr.Previous previous) {
            return List.of(previous.value());
        } else if (expr instanceof Expr.Beside beside) {
            return List.of(beside.aggregate());
        }
        return expr instanceof Expr.Gather gather ? gather.values() : List.of();
    }

    /** The expression and all of its parts, parents first. */
    public static List<Expr> nodes(Expr expr) {
        List<Expr> nodes = new ArrayList<>();
        nodes.add(expr);
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(children(nodes.get(i)));
        }
        return nodes;
    }

    public static boolean any(Expr expr, Predicate<Expr> test) {
        for (Expr node : nodes(expr)) {
            if (test.test(node)) {
                return true;
            }
        }
        return false;
    }

    public static List<Expr.Gather> gathers(Expr expr) {
        List<Expr.Gather> gathers = new ArrayList<>();
        for (Expr node : nodes(expr)) {
            if (node instanceof Expr.Gather gather) {
                gathers.add(gather);
            }
        }
        return gathers;
    }

    /** The nodes visited in reading the expression for a member of so many items, or 2^30 if that is less. */
    public static long cost(Expr expr, int width) {
        long below = 0;
        for (Expr child : children(expr)) {
            below += cost(child, width);
        }
        return Math.min(1 << 30, 1 + below * (expr instanceof Expr.Aggregate ? width : 1));
    }

    /** Roughly the nodes visited in reading an expression on the whole order. */
    public static long cost(Expr whole, Problem problem) {
        return new Statement("", null, whole, null).cost(problem);
    }

    /** The expression with each leaf replaced. It must hold no gather, and nothing that looks along the order. */
    public static Expr replace(Expr expr, UnaryOperator<Expr> leaf) {
        if (expr instanceof Expr.Apply apply) {
            List<Expr> operands = new ArrayList<>();
            for (Expr operand : apply.operands()) {
                operands.add(replace(operand, leaf));
            }
            return new Expr.Apply(apply.op(), operands);
        } else if (expr instanceof Expr.Aggregate aggregate) {
            return new Expr.Aggregate(aggregate.kind(), replace(aggregate.argument(), leaf));
        }
        return leaf.apply(expr);
    }

    /** Whether the expression's form shows that it is 1 or 0. */
    public static boolean isCondition(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            return switch (apply.op()) {
                case IMPLIES, OR, AND, NOT, EQ, NE, LT, LE, GT, GE, IN, PRIME, SQUARE, HAS, SHARES, JOINS -> true;
                case IF ->
                    isCondition(apply.operands().get(1))
                            && isCondition(apply.operands().get(2));
                default -> false;
            };
        }
        return expr instanceof Expr.Gather gather && gather.kind() == Expr.Gather.Kind.UNIQUE;
    }

    /** Whether the value depends on one item, and on nothing else. */
    static boolean readsOneItem(Expr expr) {
        Set<Integer> slots = new HashSet<>();
        for (Expr node : nodes(expr)) {
            if (node instanceof Expr.Field field) {
                slots.add(field.slot());
            } else if (node instanceof Expr.Measure
                    || node instanceof Expr.Aggregate
                    || node instanceof Expr.Gather
                    || node instanceof Expr.Along) {
                return false;
            }
        }
        return slots.size() == 1;
    }

    /** Whether the node reads its operands as they were typed. */
    static boolean readsLists(Expr expr) {
        return expr instanceof Expr.Apply apply && (apply.op() == Op.HAS || apply.op() == Op.SHARES);
    }

    public static boolean isComparison(Expr expr) {
        return expr instanceof Expr.Apply apply
                && List.of(Op.LT, Op.LE, Op.GT, Op.GE, Op.EQ, Op.NE).contains(apply.op());
    }
}
