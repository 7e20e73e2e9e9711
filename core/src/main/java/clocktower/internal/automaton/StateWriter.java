package clocktower.internal.automaton;

import clocktower.internal.model.KindClasses;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Packs a state into words: the unused items, then what each automaton remembers. States of one length have one width,
 * and equal words mean equal futures. The form is canonical for {@linkplain Kinds#interchangeable interchangeable}
 * kinds: within a family they are renamed in the order in which automata mention them, and the rest are sorted by how
 * many are left.
 */
public final class StateWriter {
    private static final int UNUSABLE = Integer.MIN_VALUE / 2;

    /** The packed state. The lowest bit is always set, so it is never taken for an empty slot of a table. */
    public final long[] words;

    final int[][] families;

    /** The kinds outside families. */
    final int[] others;

    /** With one item of each kind and no families, the bit set says what is left. */
    final boolean setSuffices;

    private final Path path;
    /** By kind: the unused items, as it writes them. */
    private final int[] left;

    private final int mostBits;
    private final int[] familyOf;

    /** A mentioned kind's index in {@link #mentioned}, plus one. */
    private final int[] label;

    private final int[][] mentioned;
    private final int[] mentions;
    private final int[] sorted;
    private int bits;

    /** Where the families' counts go. They come before the automata's memories, but are known only after them. */
    private int familiesAt;

    StateWriter(Path path, int[] left, List<int[]> families, int mostWords) {
        this.path = path;
        this.left = left;
        this.families = families.toArray(int[][]::new);
        words = new long[mostWords + 2];
        mostBits = 64 * mostWords;
        familyOf = new int[path.kinds.count()];
        Arrays.fill(familyOf, -1);
        for (int family = 0; family < this.families.length; family++) {
            for (int kind : this.families[family]) {
                familyOf[kind] = family;
            }
        }
        others = IntStream.range(0, familyOf.length)
                .filter(kind -> familyOf[kind] < 0)
                .toArray();
        setSuffices = left == path.left && families.isEmpty() && path.kinds.areSingle() && familyOf.length < 63;
        label = new int[familyOf.length];
        mentioned = families.stream().map(int[]::clone).toArray(int[][]::new);
        mentions = new int[families.size()];
        sorted = new int[familyOf.length];
    }

    /** The hash of a packed state. Its top bits are the best, and a state of no words has the hash 0. */
    public static long hash(long[] state, int from, int words) {
        long hash = 0;
        for (int i = 0; i < words; i++) {
            hash = (hash ^ state[from + i]) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash * 0xBF58476D1CE4E5B9L;
    }

    void begin() {
        if (setSuffices) {
            words[0] = path.free[0] << 1 | 1;
            bits = familyOf.length + 1;
            return;
        }
        words[0] = 1;
        bits = 1;
        for (int i = 0; i < others.length && bits > 0; i++) {
            put(left[others[i]], countBits(others[i]));
        }
        familiesAt = bits;
        for (int[] family : families) {
            for (int rest = family.length * countBits(family[0]); rest > 0; rest -= 64) {
                put(0, Math.min(64, rest));
            }
        }
    }

    /** The width of the number of a kind's unused items. */
    int countBits(int kind) {
        return KindClasses.bitsFor(path.kinds.size(kind));
    }

    /** Gives the width in words, or 0 if the state was refused or is too wide. */
    int end() {
        for (int family = 0, at = familiesAt; family < families.length; family++) {
            int count = 0;
            for (int i = 0; i < mentions[family]; i++) {
                sorted[count++] = left[mentioned[family][i]];
            }
            for (int kind : families[family]) {
                if (label[kind] == 0) {
                    sorted[count++] = left[kind];
                }
                label[kind] = 0;
            }
            Arrays.sort(sorted, mentions[family], count);
            int width = countBits(families[family][0]);
            for (int i = 0; i < count && bits > 0; i++, at += width) {
                words[at >> 6] |= (long) sorted[i] << at;
                if ((at & 63) + width > 64) {
                    words[(at >> 6) + 1] |= (long) sorted[i] >>> -at;
                }
            }
            mentions[family] = 0;
        }
        return bits < 0 ? 0 : (bits + 63) >> 6;
    }

    /** Appends a number that fits in {@code width} bits. */
    public void put(long value, int width) {
        if (bits < 0 || bits + width > mostBits) {
            refuse();
            return;
        }
        int word = bits >> 6;
        int offset = bits & 63;
        words[word] = offset == 0 ? value : words[word] | value << offset;
        if (offset + width > 64) {
            words[word + 1] = value >>> -offset;
        }
        bits += width;
    }

    /** Appends the class of an item of this kind. */
    public void kind(KindClasses classes, int kind) {
        int family = familyOf[kind];
        int named = kind;
        if (family >= 0 && classes.of[families[family][0]] != classes.of[families[family][1]]) {
            if (label[kind] == 0) {
                mentioned[family][mentions[family]] = kind;
                label[kind] = ++mentions[family];
            }
            named = families[family][label[kind] - 1];
        }
        put(classes.of[named], classes.bits);
    }

    /** Appends the class of the item at a place. */
    public void place(KindClasses classes, int place) {
        kind(classes, path.kindAt[place]);
    }

    /** Appends the classes of the items at the places from {@code from} up to {@code to}. */
    public void places(KindClasses classes, int from, int to) {
        for (int place = from; place < to && bits > 0; place++) {
            place(classes, place);
        }
    }

    /** Stands for an item that no longer matters. */
    public void blank(KindClasses classes) {
        put(classes.count(), classes.bits);
    }

    /** For a key: says that subproblems of this length are not worth remembering. */
    public void refuse() {
        bits = UNUSABLE;
    }
}
