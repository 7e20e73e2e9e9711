package clocktower.internal.constraint.sum;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.model.Leftovers;
import clocktower.internal.model.WeightedSum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Purdom's forward bound, for an upper limit with any weights, on a line or a ring. An item in the middle stands once
 * in each slot, so the sum of all windows is known from the start. What their limits leave above that sum is the
 * slack. Each closed window spends its share, and the open ones cannot do with less than none. Under a choice, the heaviest items that can be left over add to it.
 */
final class ForwardBound extends Propagator {
    private final WeightedSum weights;
    private final int width;
    private final int windows;
    private final int until;

    /** For each slot and one past the last, the most that the slots from it on can weigh. */
    private final long[] mostTail;

    private final long leastWindow;
    private final long[] slack;
    private final Leftovers leftovers;

    /** It stops looking at place {@code until}, where a stronger bound may take over. */
    ForwardBound(Path path, WeightedSum weights, int until) {
        super(path, "forward bound");
        this.weights = weights;
        this.until = until;
        width = weights.width();
        windows = path.ring ? path.size : path.size - width + 1;
        mostTail = weights.tails(true);
        leastWindow = weights.tails(false)[0];
        slack = new long[path.size + 1];
        long[] inAllSlots = new long[path.left.length];
        for (int slot = 0; slot < width && !path.placesAll(); slot++) {
            long[] weight = weights.of[slot];
            Arrays.setAll(inAllSlots, kind -> inAllSlots[kind] + weight[kind]);
        }
        leftovers = new Leftovers(path.kinds, inAllSlots);
    }

    private long spare() {
        return slack[path.length] + leftovers.heaviest(path.left);
    }

    @Override
    public boolean start() {
        if (weights.most < leastWindow) {
            return false;
        }
        int length = path.length;
        long left = (windows - Math.max(0, length - width + 1)) * weights.most;
        long unused = 0;
        for (int slot = 0; slot < width; slot++) {
            unused = slot > 0 && weights.weighAlike(slot - 1, slot) ? unused : weights.total(slot, path.left);
            left -= unused;
            // The filled places that stand in this slot of an open window: at the path's end, and at a ring's start.
            for (int place = Math.max(slot, length - width + 1 + slot);
                    place < Math.min(length, windows + slot);
                    place++) {
                left -= weights.of[slot][path.kindAt[place]];
            }
            for (int place = 0; path.ring && place < Math.min(slot, length); place++) {
                left -= weights.of[slot][path.kindAt[place]];
            }
        }
        for (int place = length; place < path.size && !path.ring; place++) {
            left += mostMissed(place);
        }
        slack[length] = left;
        return spare() >= 0;
    }

    @Override
    public boolean checks(int place) {
        return place < Math.min(until, path.size - 1);
    }

    @Override
    public boolean admits() {
        int place = path.length - 1;
        long left = slack[place];
        if (place >= width - 1) {
            left -= weights.most;
            for (int slot = 0; slot < width; slot++) {
                left += weights.of[slot][path.kindAt[place - width + 1 + slot]];
            }
        }
        if (!path.ring && (place < width - 1 || place >= windows)) {
            left -= mostMissed(place);
            for (int slot = 0; slot < width; slot++) {
                left += slot > place || place - slot >= windows ? weights.of[slot][path.last()] : 0;
            }
        }
        slack[path.length] = left;
        return spare() >= 0;
    }

    /** Near a line's ends an item misses some slots. This is the most that it would have weighed in them. */
    private long mostMissed(int place) {
        int early = Math.min(width, place + 1);
        int late = Math.max(0, place - windows + 1);
        return path.ring ? 0 : mostTail[early] + mostTail[0] - mostTail[late];
    }

    @Override
    public double slack() {
        return checks(Math.max(0, path.length - 1)) && until >= path.size ? (double) spare() : 0;
    }

    @Override
    public String explain() {
        if (weights.most < leastWindow) {
            return "any window adds up to at " + (weights.isMirrored() ? "most " : "least ")
                    + weights.text(leastWindow);
        }
        int closed = Math.max(0, path.length - width + 1);
        int open = windows - closed;
        long need = open * weights.most - spare();
        boolean known = path.ring && path.placesAll();
        String sum = !known || !weights.isEven()
                ? ""
                : closed >= width - 1 ? terms() + " = " : path.length == 0 ? term(width, need / width) + " = " : "";
        return (open == 1 ? "the open window adds" : "the " + open + " open windows add") + " up to "
                + (known ? "" : "at best ") + sum + weights.text(need)
                + (weights.isMirrored() ? " < " : " > ") + open + "×" + weights.text(weights.most) + " = "
                + weights.text(open * weights.most);
    }

    /** The left side of the paper's inequality: the last items, the unused ones, and the first. */
    private String terms() {
        long[] weight = weights.of[0];
        List<String> terms = new ArrayList<>();
        for (int times = 1; times < width; times++) {
            terms.add(term(times, weight[path.kindAt[path.length - width + times]]));
        }
        terms.add(term(width, weights.total(0, path.left)));
        for (int place = 0; place < width - 1; place++) {
            terms.add(term(width - 1 - place, weight[path.kindAt[place]]));
        }
        return String.join(" + ", terms);
    }

    private String term(int times, long weight) {
        return (times == 1 ? "" : times + "×") + weights.text(weight);
    }
}
