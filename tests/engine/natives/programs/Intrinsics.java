import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.DoubleUnaryOperator;

public class Intrinsics {
    static final double[] EDGES = {0.0, -0.0, 1, -1, Double.NaN, Double.POSITIVE_INFINITY,
                                   Double.NEGATIVE_INFINITY};

    static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(6); left > 0; left--)
            text.append("aaabbé\0中".charAt(random.nextInt(8)));
        return text.toString();
    }

    static void strings() {
        Random random = new Random(1);
        long digest = 0;
        for (int i = 0; i < 3000; i++) {
            String a = text(random), b = text(random);
            int from = random.nextInt(8) - 1;
            digest = digest * 31 + Objects.hash(a.equals(b), a.compareTo(b), a.indexOf(b, from),
                    a.indexOf('é', from), a.indexOf(0x161), a.indexOf(-23), (a + b).hashCode(),
                    Arrays.hashCode(a.toCharArray()), new String(a.toCharArray()),
                    new String(a.getBytes(StandardCharsets.UTF_8), StandardCharsets.US_ASCII),
                    StandardCharsets.UTF_8.encode(java.nio.CharBuffer.wrap(a.toCharArray())));
        }
        System.out.println(digest);
    }

    static void mismatches() {
        for (int at : new int[] {0, 1, 31, 32, 255, 256, 299}) {
            double[] a = new double[300], b = new double[300];
            a[at] = -0.0;
            a[7] = Double.NaN;
            b[7] = Double.longBitsToDouble(-1); /* another NaN, which counts as equal */
            ByteBuffer direct = ByteBuffer.allocateDirect(300).put(at, (byte) 1);
            System.out.println(Arrays.mismatch(a, b) + " " + Arrays.mismatch(a, a.clone()) + " "
                    + direct.mismatch(ByteBuffer.allocate(300)));
        }
    }

    static void function(String name, DoubleUnaryOperator fast, DoubleUnaryOperator strict) {
        Random random = new Random(2);
        Probe.show(name + " is close", () -> random.doubles(300, 0, 50).allMatch(x -> {
            double wanted = strict.applyAsDouble(x);
            return Math.abs(fast.applyAsDouble(x) - wanted) <= 2 * Math.ulp(wanted);
        }));
        Probe.show(name, () -> Arrays.stream(EDGES).map(x -> (float) fast.applyAsDouble(x)).toArray());
    }

    /** Long enough to be compiled. Every quarter is met, and so is each tie and -0.0. */
    static void rounding() {
        long digest = 0;
        for (int i = 0; i < 1_000_000; i++) {
            double x = i % 5 == 0 ? EDGES[i % EDGES.length] : (i % 41 - 20) / 4.0 * (i % 3 == 0 ? 1e15 : 1);
            digest = digest * 31 + Double.doubleToLongBits(Math.floor(x));
            digest = digest * 31 + Double.doubleToLongBits(Math.ceil(x));
            digest = digest * 31 + Double.doubleToLongBits(Math.rint(x));
            digest ^= digest >>> 29;
        }
        System.out.println(digest);
    }

    public static void main(String[] args) {
        strings();
        mismatches();
        rounding();
        function("sqrt", Math::sqrt, StrictMath::sqrt);
        function("sin", Math::sin, StrictMath::sin);
        function("cos", Math::cos, StrictMath::cos);
        function("tan", Math::tan, StrictMath::tan);
        function("exp", Math::exp, StrictMath::exp);
        function("log", Math::log, StrictMath::log);
        function("log10", Math::log10, StrictMath::log10);
        function("floor", Math::floor, StrictMath::floor);
        function("ceil", Math::ceil, StrictMath::ceil);
        function("rint", Math::rint, StrictMath::rint);
        for (double base : EDGES)
            Probe.show("pow " + base, () -> Arrays.stream(EDGES).map(x -> Math.pow(base, x)).toArray());
        for (int power = 0; power <= 22; power++)
            System.out.println(Math.pow(10, power) + " " + Math.log10(Math.pow(10, power)));
        System.out.println(Math.fma(0.1, 10, -1) + " " + Math.rint(2.5) + " " + Math.ceil(-0.5));
    }
}
