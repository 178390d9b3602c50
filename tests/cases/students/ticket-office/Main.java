import java.util.*;
import java.util.concurrent.*;

public class Main implements Runnable {
    static final ThreadLocal<Integer> sold = ThreadLocal.withInitial(() -> 0);
    final Map<String, Integer> totals = new ConcurrentHashMap<>();
    final CountDownLatch closed = new CountDownLatch(3);
    int tickets = 5000;

    public void run() {
        while (true) synchronized (this) {
                if (tickets == 0) break;
                tickets--;
                sold.set(sold.get() + 1);
            }
        totals.put(Thread.currentThread().getName(), sold.get());
        closed.countDown();
        throw new IllegalStateException("售罄");
    }

    public static void main(String[] args) throws Exception {
        Main office = new Main();
        BlockingQueue<String> complaints = new LinkedBlockingQueue<>();
        Thread.setDefaultUncaughtExceptionHandler((t, e) -> complaints.add(e.getMessage()));
        for (int i = 1; i <= 3; i++) new Thread(office, "窗口" + i).start();
        office.closed.await();
        System.out.println(new TreeSet<>(office.totals.keySet()) + " "
                + office.totals.values().stream().mapToInt(n -> n).sum());
        for (int i = 0; i < 3; i++) System.out.println(complaints.take());
    }
}
