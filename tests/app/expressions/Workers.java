import java.util.*;

public class Workers {
    static final Object lock = new Object();
    static final List<Integer> done = new ArrayList<>();
    static final Random random = new Random(5);
    static int[] cells = new int[8];
    static int total;

    static int work(int n) {
        byte[] garbage = new byte[200];
        synchronized (lock) {
            total += n + garbage.length + random.nextInt(3);
            cells[n % 8] = total;
            return total;
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> {
            for (int n = 0; n < 400; n++) work(n);
        });
        other.start();
        for (int n = 0; n < 400; n++) {
            if (work(n) % 50 == 0) done.add(n);
        }
        other.join();
        System.out.println(total + " " + done + " " + new Object().hashCode());
    }
}

class NeverLoaded {
    static int touched = Workers.total++;
}
