package clocktower.internal.constraint.table;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.MemberHistory;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.model.MemberTable;
import java.util.Arrays;
import java.util.List;

/**
 * Forward checking (Haralick and Elliott, 1980) for conditions on pairs, among up to 64 kinds. Each kind has a domain:
 * the open places that it may still take, as a bit set in which bit 0 is the next place. Each placement narrows the
 * domains, so the search sees at once when an item has no place left, or a place no item. Under a choice, as many items must have a place left as there are open places. Domains are working data;
 * the state is the placed items that can still ban something.
 */
final class ForwardChecker extends Automaton {
    /** The greatest distance that it can follow. The place that comes into view is then open to all. */
    private static final int FARTHEST = 63;

    private final Supports tables;
    private final MemberHistory[] histories;
    private final boolean placesAll;

    /** By length and unused kind: its domain. */
    private final long[][] places;

    /** By length: the kinds that can go next. */
    private final long[] next;

    /** What all threads share. */
    static final class Supports {
        private final List<MemberTable> parts;
        private final Conjunction conditions;

        /** By two kinds: the places that the second may take, just after the first was placed. */
        private final long[][] after;

        /** By a part, a kind and a distance less one: the kinds that it bans at that distance or a greater one. */
        private final long[][][] bans;

        /** By kind: the distance between two of its items, if only one is allowed; else 0. */
        private final int[] twinDistance;

        private final boolean hasCopies;

        Supports(Instance instance, List<MemberTable> parts, Conjunction conditions) {
            this.parts = parts;
            this.conditions = conditions;
            int kinds = instance.kinds.count();
            hasCopies = !instance.kinds.areSingle();
            after = new long[kinds][kinds];
            bans = new long[parts.size()][kinds][FARTHEST + 1];
            twinDistance = new int[kinds];
            for (int early = 0; early < kinds; early++) {
                Arrays.fill(after[early], -1L);
                for (int part = 0; part < parts.size(); part++) {
                    add(parts.get(part), early, bans[part][early], instance.n);
                }
                long own = after[early][early] & first(instance.n - 1);
                twinDistance[early] =
                        Long.bitCount(own) == 1 && instance.n <= 64 ? Long.numberOfTrailingZeros(own) + 1 : 0;
            }
        }

        private void add(MemberTable table, int early, long[] banned, int n) {
            // The last place closes a pair at every distance that matters.
            for (MemberPlaces pair : table.function.layout().closing(n - 1)) {
                for (int late = 0; late < after.length; late++) {
                    if (!(pair.closer == 1 ? table.holds(pair, early, late) : table.holds(pair, late, early))) {
                        after[early][late] &= ~(1L << (pair.distance() - 1));
                        banned[pair.distance() - 1] |= 1L << late;
                    }
                }
            }
            for (int d = FARTHEST - 1; d >= 0; d--) {
                banned[d] |= banned[d + 1];
            }
        }
    }

    static boolean fits(MemberFunction function) {
        Footprint reads = function.footprint;
        return reads.isOnPairs()
                && !reads.readsPos()
                && reads.instance.kinds.words() == 1
                && Arrays.stream(function.layout().closing(reads.instance.n - 1))
                        .allMatch(pair -> pair.distance() <= FARTHEST);
    }

    ForwardChecker(Path path, Supports tables) {
        super(path, "");
        this.tables = tables;
        placesAll = path.placesAll();
        histories = tables.parts.stream()
                .map(part -> new MemberHistory(path, part.function))
                .toArray(MemberHistory[]::new);
        places = new long[path.size + 1][path.left.length];
        next = new long[path.size + 1];
    }

    /** Rebuilds the domains as they were before the last placement, and takes that in again. */
    @Override
    public boolean start() {
        int last = path.length - 1;
        long[] domains = places[Math.max(0, last)];
        Arrays.fill(domains, -1L);
        next[0] = -1L;
        for (int place = Math.max(0, last - FARTHEST); place < last; place++) {
            for (int kind = 0; kind < domains.length; kind++) {
                domains[kind] &= ~(~tables.after[path.kindAt[place]][kind] >>> (last - place - 1));
            }
        }
        for (int part = 0; part < histories.length && !placesAll; part++) {
            // Such a state holds no place's item: each used one bans alike from wherever it stands.
            for (int kind = 0; kind < domains.length && histories[part].readsUsed(); kind++) {
                long banned = path.left[kind] < path.kinds.size(kind) ? tables.bans[part][kind][0] : 0;
                for (long rest = banned; rest != 0; rest &= rest - 1) {
                    domains[Long.numberOfTrailingZeros(rest)] = 0;
                }
            }
        }
        return last < 0 || admits();
    }

    private static long first(int count) {
        return count < 64 ? (1L << count) - 1 : -1L;
    }

    @Override
    public boolean masks(int place) {
        return true;
    }

    @Override
    public long allowed(int word, long open) {
        return open & next[path.length];
    }

    @Override
    public boolean checks(int place) {
        return place < path.size - 1;
    }

    @Override
    public boolean admits() {
        int length = path.length;
        long open = first(path.size - length);
        long[] before = places[length - 1];
        long[] now = places[length];
        long[] after = tables.after[path.last()];
        long reached = 0;
        long fitting = 0;
        long urgent = 0;
        for (long rest = path.free[0]; rest != 0; rest &= rest - 1) {
            int kind = Long.numberOfTrailingZeros(rest);
            long own = (before[kind] >>> 1 | Long.MIN_VALUE) & after[kind] & open;
            now[kind] = own;
            reached |= own;
            fitting |= (own & 1) << kind;
            urgent |= ((own >>> 1) - 1) >>> 63 << kind;
        }
        if (!placesAll) {
            next[length] = fitting;
            return reached == open && (open < 0 || placeable(now) >= path.size - length);
        }
        next[length] = urgent == 0 ? fitting : fitting & urgent;
        return reached == open
                && next[length] != 0
                && (urgent & (urgent - 1)) == 0
                && (!tables.hasCopies || open < 0 || claim(now, open));
    }

    /** At most so many unused items can get a place. */
    private int placeable(long[] now) {
        int items = 0;
        for (long rest = path.free[0]; rest != 0; rest &= rest - 1) {
            int kind = Long.numberOfTrailingZeros(rest);
            items += Math.min(path.left[kind], Long.bitCount(now[kind]));
        }
        return items;
    }

    @Override
    public boolean readsUsed() {
        return Arrays.stream(histories).anyMatch(MemberHistory::readsUsed);
    }

    /** A kind with just enough places takes them from all others. Twins need two places at their distance. */
    private boolean claim(long[] now, long open) {
        long waiting = path.free[0];
        long claimed = 0;
        for (long before = -1; claimed != before; ) {
            before = claimed;
            long reached = claimed;
            for (long rest = waiting; rest != 0; rest &= rest - 1) {
                int kind = Long.numberOfTrailingZeros(rest);
                int needed = path.left[kind];
                int distance = needed == 2 ? tables.twinDistance[kind] : 0;
                long own = now[kind] & ~claimed;
                own &= own >>> distance;
                own |= own << distance;
                now[kind] = own;
                reached |= own;
                next[path.length] &= ~((~own & 1) << kind);
                int count = Long.bitCount(own);
                if (count < needed) {
                    return false;
                } else if (count == needed) {
                    claimed |= own;
                    waiting ^= rest & -rest;
                }
            }
            if (reached != open) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void save(StateWriter out) {
        for (int part = 0; part < histories.length; part++) {
            KindClasses classes = tables.parts.get(part).function.classes;
            for (int place : histories[part].remembered()) {
                if (isHarmless(part, path.kindAt[place], place)) {
                    out.blank(classes);
                } else {
                    out.place(classes, place);
                }
            }
        }
    }

    @Override
    public void load(StateReader in) {
        for (int index = 0; index < histories.length; index++) {
            int part = index;
            for (int place : histories[part].remembered()) {
                in.placeOrBlank(tables.parts.get(part).function.classes, place, kind -> isHarmless(part, kind, place));
            }
        }
    }

    /** Whether an item at a filled place bans no unused one from any open place. */
    private boolean isHarmless(int part, int kind, int place) {
        return (tables.bans[part][kind][path.length - place - 1] & path.free[0]) == 0;
    }

    @Override
    public String reason() {
        return tables.conditions.reason(path);
    }

    @Override
    public String explain() {
        return tables.conditions.failure(path).orElseGet(this::explainDomains);
    }

    private String explainDomains() {
        int place = path.length - 1;
        long unreached = first(path.size - path.length);
        for (long rest = path.free[0]; rest != 0; rest &= rest - 1) {
            int kind = Long.numberOfTrailingZeros(rest);
            unreached &= ~((places[place][kind] >>> 1 | Long.MIN_VALUE) & tables.after[path.last()][kind]);
        }
        return unreached == 0
                ? (placesAll
                        ? "some unused item would then have no place"
                        : "too few unused items would then have a place")
                : "no unused item could then stand at place "
                        + (path.length + Long.numberOfTrailingZeros(unreached) + 1);
    }
}
