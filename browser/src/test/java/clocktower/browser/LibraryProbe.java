package clocktower.browser;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.internal.util.PortableMath;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.teavm.jso.JSExport;

/** Calls the class library with seeded arguments: each method that is patched, and others that answers rest on. */
public final class LibraryProbe {
    private static final int[] LETTERS =
            "aZ_9 \t\n\r,.\u00A0\u2003e\u0301éßΣσςİ²½Ⅷ٣€中😀".codePoints().toArray();

    private final Random random = new Random(1);

    /** For each name, a hash of all that was seen under it. */
    private final Map<String, Long> hashes = new LinkedHashMap<>();

    private LibraryProbe() {}

    /** A line for each name. */
    @JSExport
    public static String run() throws IOException {
        LibraryProbe probe = new LibraryProbe();
        for (int trial = 0; trial < 200; trial++) {
            probe.bitSets();
            probe.streams();
            probe.collections();
            probe.doubles();
            probe.bigNumbers();
            probe.texts();
        }
        for (int trial = 0; trial < 40; trial++) {
            probe.encodings();
        }
        return probe.hashes.entrySet().stream().map(Object::toString).collect(Collectors.joining("\n"));
    }

    private void see(String name, Object... values) {
        for (Object value : values) {
            Object exact = value instanceof Double number ? (Object) Double.doubleToLongBits(number) : value;
            hashes.put(
                    name,
                    1_000_003 * hashes.getOrDefault(name, 0L)
                            + String.valueOf(exact).hashCode());
        }
    }

    private BitSet bitSet() {
        int size = 32 * random.nextInt(5) + (random.nextBoolean() ? 0 : random.nextInt(32));
        BitSet set = new BitSet(size);
        set.set(0, size);
        IntStream.range(0, random.nextInt(40)).forEach(unused -> set.clear(random.nextInt(160)));
        return set;
    }

    private void bitSets() {
        BitSet set = bitSet();
        int at = random.nextInt(170);
        see("toLongArray", Arrays.toString(set.toLongArray()), set.hashCode());
        see("previousSetBit", set.previousSetBit(at), set.nextClearBit(at), set.nextSetBit(at));
        see("BitSet.stream", set.stream().flatMap(IntStream::of).limit(500).sum());
        set.flip(at / 32 * 32, random.nextBoolean() ? at : at / 32 * 32);
        set.or(bitSet());
        set.andNot(bitSet());
        see("BitSet", set, set.length(), set.cardinality(), set.intersects(bitSet()), set.equals(set.clone()));
    }

    private List<Integer> numbers() {
        return new ArrayList<>(Stream.generate(() -> random.nextInt(9))
                .limit(random.nextInt(40))
                .toList());
    }

    private Stream<Integer> nested() {
        return Stream.concat(numbers().stream(), Stream.of(numbers(), numbers()).flatMap(List::stream));
    }

    private void streams() {
        see("distinct", nested().distinct().toList());
        see(
                "distinct",
                nested().mapToInt(n -> n).distinct().sum(),
                nested().mapToLong(n -> n).distinct().sum());
        see(
                "limit",
                nested().limit(Long.MAX_VALUE).count(),
                nested().skip(3).limit(30).toList());
        see(
                "limit",
                IntStream.range(0, 5).limit(1L << 40).sum(),
                nested().mapToLong(n -> n).limit(1L << 32).sum());
        see("joining", nested().map(n -> n < 5 ? "" : "x").collect(Collectors.joining(",", "[", "]")));
        see(
                "ofNullable",
                nested().flatMap(n -> Stream.ofNullable(n < 4 ? null : n)).toList());
        see("while", nested().dropWhile(n -> n < 6).takeWhile(n -> n > 0).toList());
        see("stable", nested().sorted(Comparator.comparingInt(n -> n / 3)).toList());
        see(
                "ties",
                nested().max(Comparator.comparingInt(n -> n / 3)).orElse(-1),
                nested().min(Comparator.comparingInt(n -> n / 3)).orElse(-1));
        see("partitioningBy", new TreeMap<>(nested().collect(Collectors.partitioningBy(n -> n < 4))));
    }

    private void collections() {
        List<Integer> list = numbers();
        Collections.shuffle(list, random);
        list.removeIf(n -> n == 4);
        list.subList(0, list.size() / 3).clear();
        see("List", list, list.hashCode(), List.copyOf(list).equals(list));
        TreeMap<Integer, Integer> tree = new TreeMap<>();
        ArrayDeque<Integer> deque = new ArrayDeque<>();
        for (int n : numbers()) {
            tree.merge(n, 1, (old, one) -> old == 2 ? null : old + one);
            see("Deque", n < 3 ? deque.pollLast() : n < 6 ? deque.offerFirst(n) : deque.add(n), deque);
        }
        see("TreeMap", tree, tree.descendingMap(), tree.subMap(2, true, 6, true));
        long[] longs = list.stream().mapToLong(n -> n / 8).toArray();
        see("compare", Integer.signum(Arrays.compare(longs, new long[random.nextInt(9)])));
        see(
                "compare",
                Integer.signum(Arrays.compare(new int[] {0, random.nextInt(3) - 1}, new int[random.nextInt(4)])));
        see("nextInt", random.nextInt(1 + random.nextInt(Integer.MAX_VALUE)), random.nextInt(64));
    }

    private void doubles() {
        double x = (random.nextDouble() - 0.5) * 1400;
        see("scalb", Math.scalb(x, random.nextInt(1800) - 900), Math.getExponent(x));
        see("round", Math.round(x), Math.round(Math.floor(x) + 0.5));
        see("pow", Math.pow(random.nextInt(12), random.nextInt(14)), Math.log10(Math.pow(10, random.nextInt(16))));
        see("PortableMath", PortableMath.exp(x), PortableMath.log(x), PortableMath.log1p(x), PortableMath.pow(2, x));
        String written = random.nextLong() + "." + random.nextInt(9999) + "E" + (random.nextInt(80) - 50);
        see("parseDouble", Double.parseDouble(written), new BigDecimal(written).doubleValue());
    }

    /** With runs of equal bits, which try the carries. */
    private BigInteger bigInteger() {
        BigInteger number = BigInteger.valueOf(random.nextInt(3));
        for (int words = random.nextInt(random.nextBoolean() ? 4 : 90); words > 0; words--) {
            long word = random.nextBoolean() ? random.nextInt() : -random.nextInt(2);
            number = number.shiftLeft(32).or(BigInteger.valueOf(word & 0xFFFF_FFFFL));
        }
        return random.nextBoolean() ? number : number.negate();
    }

    private void bigNumbers() {
        BigInteger a = bigInteger();
        BigInteger b = bigInteger().abs().add(BigInteger.ONE);
        see("BigInteger.add", a.add(b), a.subtract(b), a.multiply(b), a.pow(2), a.compareTo(b));
        see("BigInteger.divide", a.divide(b), a.mod(b), Arrays.toString(a.divideAndRemainder(b)));
        see("BigInteger.gcd", a.gcd(b), b.gcd(BigInteger.valueOf(random.nextLong())));
        see("BigInteger.bits", a.bitLength(), a.shiftRight(random.nextInt(99)), a.longValue(), a.doubleValue());
        see(
                "sqrtAndRemainder",
                Arrays.toString(b.shiftRight(b.bitLength() / 300 * 300).sqrtAndRemainder()));
        see(
                "prime",
                BigInteger.valueOf(random.nextLong() >>> random.nextInt(60)).isProbablePrime(40));
        BigDecimal x = new BigDecimal(a.shiftRight(a.bitLength() / 70 * 70), random.nextInt(30) - 8);
        BigDecimal y = new BigDecimal(random.nextInt(2000) + ".50e" + (random.nextInt(9) - 4));
        see("BigDecimal", x.add(y), x.compareTo(y), x.toPlainString(), x.precision(), y.stripTrailingZeros());
        see("BigDecimal.round", x.setScale(2, RoundingMode.HALF_UP), x.round(new MathContext(15)), x.toBigInteger());
    }

    private String text(int most) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(most); left > 0; left--) {
            text.appendCodePoint(LETTERS[random.nextInt(LETTERS.length)]);
        }
        return text.toString();
    }

    private void texts() {
        String text = text(12);
        see("isBlank", text(3).isBlank(), text.strip(), text.lines().toList());
        see("case", ("aΣ " + text.replace("Σ", "")).toLowerCase(Locale.ROOT), "ΣςÉ".equalsIgnoreCase("σσé"));
        see(
                "normalize",
                Normalizer.normalize(text, Normalizer.Form.NFC),
                Normalizer.normalize(text, Normalizer.Form.NFKC));
        text.codePoints()
                .forEach(code -> see(
                        "Character",
                        Character.toString(code),
                        Character.isWhitespace(code),
                        Character.isLetterOrDigit(code)));
        String plain = text.replace("😀", "");
        for (String regex : List.of(
                "\\h+",
                "[,\\h]",
                "\\p{N}",
                "[\\p{L}\\p{M}\\p{N}_]+",
                "[^\\s\\p{Zs},]+",
                "\\p{Sc}|\\p{Cc}",
                "(?<!\\d)[,.](?! )",
                "(\\S\\D{2}){1,3}",
                "(?:\\S\\w{0,2}\\W{1,})+",
                "(?=\\S)")) {
            Pattern pattern = Pattern.compile(regex);
            see(regex, List.of(pattern.split(plain, random.nextInt(4) - 1)));
            see(regex, pattern.matcher(plain).results().map(MatchResult::group).toList());
            see(regex, pattern.matcher(plain).replaceAll(found -> "<" + found.start() + ">"));
        }
    }

    private void encodings() throws IOException {
        String text = "x".repeat(random.nextBoolean() ? 505 : 8185) + text(12) + text(2) + "😀";
        for (Charset charset : List.of(UTF_8, UTF_16, UTF_16LE)) {
            byte[] bytes = charset.equals(UTF_8) ? text.getBytes(UTF_8) : markedLittleEndian(text);
            see("decode " + charset.name(), new String(bytes, charset));
            Reader reader = new InputStreamReader(new ByteArrayInputStream(bytes), charset);
            see("read " + charset.name(), read(reader));
        }
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try (Writer writer = new BufferedWriter(new OutputStreamWriter(written, UTF_8), 3)) {
            writer.write(text);
        }
        see("write", Arrays.hashCode(written.toByteArray()));
        byte[] all = new byte[256];
        IntStream.range(0, all.length).forEach(code -> all[code] = (byte) code);
        InputStream stream = new ByteArrayInputStream(all);
        see("windows-1252", new String(all, Charset.forName("windows-1252")));
        see("readNBytes", stream.readNBytes(random.nextInt(300)).length, stream.readAllBytes().length, stream.read());
    }

    private static byte[] markedLittleEndian(String text) {
        String marked = "\uFEFF" + text;
        byte[] bytes = new byte[2 * marked.length()];
        IntStream.range(0, bytes.length).forEach(at -> bytes[at] = (byte) (marked.charAt(at / 2) >> (8 * (at % 2))));
        return bytes;
    }

    private static String read(Reader reader) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int letter = reader.read(); letter >= 0; letter = reader.read()) {
            text.append((char) letter);
        }
        return text.toString();
    }
}
