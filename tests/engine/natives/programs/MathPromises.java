import java.math.BigInteger;
import java.util.*;
import java.util.function.DoubleUnaryOperator;

/** What Math's documentation promises, on the hardest inputs. Prints each that is broken. */
public class MathPromises {
    record Function(String name, DoubleUnaryOperator fast, DoubleUnaryOperator strict) {}

    static final Function SIN = new Function("sin", Math::sin, StrictMath::sin),
            COS = new Function("cos", Math::cos, StrictMath::cos),
            TAN = new Function("tan", Math::tan, StrictMath::tan),
            EXP = new Function("exp", Math::exp, StrictMath::exp),
            LOG = new Function("log", Math::log, StrictMath::log),
            LOG10 = new Function("log10", Math::log10, StrictMath::log10);
    static final double[] SPECIAL = {0.0, -0.0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 0x1p53, -0x1p63,
        Double.MIN_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
        Double.NaN, Double.longBitsToDouble(0x7ff0000000000001L) /* a signalling NaN */};
    static final int BITS = 1400;
    static int checked;

    /** Both are within an ulp of the truth, so they are the same double or neighbours. */
    static void near(String name, double x, double fast, double strict) {
        checked++;
        boolean isExact = strict == 0 || !Double.isFinite(strict);
        if (Double.compare(fast, strict) != 0
                && (isExact || fast != Math.nextUp(strict) && fast != Math.nextDown(strict)))
            System.out.println(name + " " + Double.toHexString(x) + ": " + fast + ", not " + strict);
    }

    static void near(Function f, double x) {
        near(f.name, x, f.fast.applyAsDouble(x), f.strict.applyAsDouble(x));
    }

    static BigInteger arcCotangent(int x) {
        BigInteger sum = BigInteger.ZERO, power = BigInteger.ONE.shiftLeft(BITS).divide(BigInteger.valueOf(x));
        for (int n = 1; power.signum() != 0; n += 2, power = power.divide(BigInteger.valueOf(-x * x)))
            sum = sum.add(power.divide(BigInteger.valueOf(n)));
        return sum;
    }

    /** The denominators of the continued fraction of 2^e / (pi / 2) give the doubles with that
     * exponent that lie nearest to a multiple of pi / 2. */
    static void nearMultiplesOfPi(int stride) {
        BigInteger halfPi = arcCotangent(5).shiftLeft(3).subtract(arcCotangent(239).shiftLeft(1));
        for (int e = -52; e <= 970; e += stride) {
            BigInteger a = halfPi, b = BigInteger.ONE.shiftLeft(BITS + e).mod(halfPi);
            for (double earlier = 0, m = 1; m < 0x1p53; ) {
                for (Function f : List.of(SIN, COS, TAN))
                    near(f, Math.scalb(m, e));
                BigInteger[] division = a.divideAndRemainder(b);
                double next = division[0].doubleValue() * m + earlier;
                earlier = m;
                m = next;
                a = b;
                b = division[1];
            }
        }
    }

    /** Where a function is flat, finds the step from one result to the next, and looks around it. */
    static void semiMonotonic(Function f, double from, double to, int direction) {
        Random random = new Random(3);
        long first = Double.doubleToLongBits(from), last = Double.doubleToLongBits(to);
        for (int i = 0; i < 100; i++) {
            long low = random.nextLong(first, last), high = last;
            double start = at(f, low);
            while (high - low > 1) {
                long middle = low + (high - low) / 2;
                if (at(f, middle) == start)
                    low = middle;
                else
                    high = middle;
            }
            for (long bits = low - 8; bits < low + 8; bits++)
                if ((at(f, bits + 1) - at(f, bits)) * direction < 0)
                    System.out.println(f.name + " turns back at " + Double.longBitsToDouble(bits));
        }
    }

    static double at(Function f, long bits) {
        return f.fast.applyAsDouble(Double.longBitsToDouble(bits));
    }

    static void exactResults() {
        for (int base = -40; base <= 40; base++) {
            double power = 1;
            for (int n = 0; n < 60 && Math.abs(power) < 0x1p53; n++, power *= base)
                if (Math.pow(base, n) != power)
                    System.out.println("pow " + base + " " + n);
        }
        for (int n = 0; n <= 22; n++)
            if (Math.log10(Double.parseDouble("1e" + n)) != n)
                System.out.println("log10 1e" + n);
    }

    public static void main(String[] args) {
        near(SIN, 0x1.81ae0dffa3b33p959);
        nearMultiplesOfPi(args.length > 0 ? Integer.parseInt(args[0]) : 7);
        Random random = new Random(4);
        for (Function f : List.of(SIN, COS, TAN, EXP, LOG, LOG10)) {
            for (double x : SPECIAL)
                near(f, x);
            for (int i = 0; i < 3000; i++)
                near(f, Math.scalb(random.nextDouble(-1, 1), random.nextInt(-40, 40)));
        }
        for (double x : SPECIAL)
            for (double y : SPECIAL)
                near("pow to " + y + " of", x, Math.pow(x, y), StrictMath.pow(x, y));
        exactResults();
        semiMonotonic(COS, 1e-7, 1, -1);
        semiMonotonic(SIN, 1, 1.57, 1);
        semiMonotonic(EXP, 1e-12, 1, 1);
        semiMonotonic(LOG, 2, 1e300, 1);
        semiMonotonic(LOG10, 2, 1e300, 1);
        System.out.println(checked > 20_000 ? "done" : "too few");
    }
}
