/** Runs at least one bytecode of every family, for the test of the sentences. */
public class Opcodes implements Runnable {
    static long total;
    int count;

    public void run() {
        count++;
    }

    static double half(double value) {
        return -value / 2;
    }

    public static void main(String[] args) {
        int a = 7, b = 300;
        a++;
        b = (a * b - 70000) % 9 >>> 28 ^ a;
        total += (long) b << 3;
        float f = (float) half(total);
        char[] letters = new char[2];
        letters[f < 1 ? 1 : 0] = (char) (a + 57);
        a = letters[0]++ + letters.length;
        Object[][] grid = new Object[1][1];
        Object any = grid[0][0] = new Opcodes();
        if (any instanceof String || any == null || any == grid) {
            return;
        }
        synchronized (any) {
            ((Runnable) any).run();
        }
        switch (a) {
            case 1, 2, 3 -> b = 0;
            default -> ("n" + b).length();
        }
        try {
            b = a / (a - a);
        } catch (ArithmeticException first) {
            try {
                throw first;
            } catch (RuntimeException second) {
                total = 0;
            }
        }
    }
}
