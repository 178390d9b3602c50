import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** A busy program, with something for each tab and pane to show. `Warehouse 10` is ten times as
 * busy as `Warehouse 1`, with ten times the threads, locks and objects. */
public class Warehouse {
    static class Shelf {
        final Lock lock = new ReentrantLock();
        final Deque<String> goods = new ArrayDeque<>();
        int visits; // counted without the lock
    }

    static final AtomicLong shipped = new AtomicLong();
    static final Map<String, Integer> ledger = new ConcurrentHashMap<>();

    static void restock(Shelf shelf, int order) {
        shelf.visits++;
        shelf.lock.lock();
        try {
            shelf.goods.add("parcel " + order + " ".repeat(order % 200));
            if (shelf.goods.size() > 20) ledger.merge(shelf.goods.remove().trim(), 1, Integer::sum);
        } finally {
            shelf.lock.unlock();
        }
        shipped.incrementAndGet();
    }

    static int audit(List<Shelf> kept) {
        int total = 0;
        for (int i = 0; i < 1000; i++) total += i % 7;
        return total;
    }

    public static void main(String[] args) throws Exception {
        int scale = Integer.parseInt(args[0]);
        List<Shelf> shelves = new ArrayList<>();
        for (int i = 0; i < 50 * scale; i++) shelves.add(new Shelf());
        ExecutorService pool = Executors.newFixedThreadPool(8 * scale);
        List<Future<?>> orders = new ArrayList<>();
        for (int i = 0; i < 10_000 * scale; i++) {
            int order = i;
            orders.add(pool.submit(() -> restock(shelves.get(order % shelves.size()), order)));
            if (i % 100 == 0) System.out.println("order " + i);
        }
        for (Future<?> order : orders) order.get();
        audit(shelves);
        pool.shutdown();
    }
}
