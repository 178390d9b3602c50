import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Holds six million objects and 3,000 threads until its input ends. */
public class Crowded {
    static final Map<Integer, String> names = new HashMap<>();

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1_500_000; i++) names.put(i, "name" + i);
        for (int i = 0; i < 3000; i++) {
            Thread thread = new Thread(() -> {
                while (true) LockSupport.park();
            });
            thread.setDaemon(true);
            thread.start();
        }
        System.out.println("ready");
        System.in.read();
    }
}
