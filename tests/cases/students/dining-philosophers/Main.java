import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class Main {
    public static void main(String[] args) throws Exception {
        Lock[] forks = new Lock[5];
        Arrays.setAll(forks, i -> new ReentrantLock(true));
        Semaphore seats = new Semaphore(4);
        AtomicIntegerArray meals = new AtomicIntegerArray(5);
        CyclicBarrier course = new CyclicBarrier(5, () -> System.out.println(meals));
        List<Callable<String>> diners = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            int me = i;
            diners.add(() -> {
                for (int meal = 1; meal <= 60; meal++) {
                    seats.acquire();
                    forks[me].lock();
                    Thread.yield();
                    forks[(me + 1) % 5].lock();
                    try {
                        meals.incrementAndGet(me);
                    } finally {
                        forks[me].unlock();
                        forks[(me + 1) % 5].unlock();
                        seats.release();
                    }
                    if (meal % 20 == 0) course.await();
                }
                return "full " + me;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(5);
        for (Future<String> f : pool.invokeAll(diners)) System.out.println(f.get());
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.MINUTES));
    }
}
