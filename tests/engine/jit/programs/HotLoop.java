/** Ten million empty rounds, as many times as the argument says. */
public class HotLoop {
    static int twice(int value) {
        for (int i = 0; i < 100000; i++) {
        }
        return value * 2;
    }

    static long sum() {
        long sum = 0;
        for (int i = 1; i <= 100; i++) {
            sum += twice(i);
        }
        return sum;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            total += sum();
        }
        System.out.println(total);
    }
}
