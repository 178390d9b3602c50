/** Recursive static calls. */
public class Calls {
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int takeuchi(int x, int y, int z) {
        return y >= x ? z : takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
    }

    static long work(int round) {
        return fibonacci(30 + round % 2) + takeuchi(22, 14, 7 + round % 2);
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
