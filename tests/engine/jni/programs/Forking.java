/** Goes on in the child of a fork, with one hot loop before it and another after. */
public class Forking {
    static long sum;

    static void add() {
        for (int i = 0; i < 100_000; i++) sum += i;
    }

    static void subtract() {
        for (int i = 0; i < 100_000; i++) sum -= i;
    }

    public static void main(String[] args) {
        System.loadLibrary("faulty");
        add();
        Faulty.misbehave("fork");
        subtract();
        System.out.println(sum + ", threads: " + new java.io.File("/proc/self/task").list().length);
    }
}
