import java.math.BigInteger;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

public class Main {
    static double integrate(DoubleUnaryOperator f, double a, double b) {
        double sum = 0, h = (b - a) / 1000;
        for (int i = 0; i < 1000; i++) sum += f.applyAsDouble(a + (i + 0.5) * h) * h;
        return sum;
    }

    public static void main(String[] args) {
        System.out.printf("%.8f %.8f %.8f %10.3e%n", integrate(Math::sin, 0, Math.PI),
                integrate(Math::log, 1, Math.E), integrate(Math::atan, 0, 1), Math.exp(20));
        System.out.printf("%.6f %.6f %.6f %.6f%n", Math.hypot(3, 4), Math.cbrt(27), Math.tanh(1),
                new Random(3).nextGaussian());
        System.out.println(Math.round(-2.5) + " " + Math.ceil(-0.5) + " " + Math.abs(Integer.MIN_VALUE) + " "
                + (Math.random() < 1) + " " + 1 / 3f);
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 300; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        System.out.println(factorial.toString().length() + " "
                + BigInteger.TWO.pow(127).subtract(BigInteger.ONE).isProbablePrime(20));
        try {
            Math.multiplyExact(1 << 30, 2);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }
}
