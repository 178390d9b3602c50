import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Brings objects of java.util.concurrent into known states, which last from ready() on. */
public class Workshop {
    record Job(int number) implements Runnable {
        public void run() {
            block(gate::await);
        }
    }

    static class Account {
        final ReentrantLock lock = new ReentrantLock(true);
        final Condition funded = lock.newCondition();
        volatile long balance;
    }

    interface Blocking {
        void run() throws Exception;
    }

    static final CountDownLatch gate = new CountDownLatch(1);
    static final List<Account> accounts = List.of(new Account());

    static void block(Blocking action) {
        try {
            action.run();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    static void park(String name, Blocking action) {
        Thread thread = new Thread(() -> block(action), name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != Thread.State.WAITING)
            Thread.yield();
    }

    static void ready() {}

    public static void main(String[] args) throws Exception {
        BlockingQueue<Runnable> jobs = new ArrayBlockingQueue<>(2);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 2, 1, TimeUnit.DAYS, jobs,
                new ThreadPoolExecutor.DiscardPolicy());
        for (int i = 1; i <= 6; i++)
            pool.submit(new Job(i));
        ExecutorService single = Executors.newSingleThreadExecutor();
        single.submit(() -> {}).get();

        BlockingQueue<String> full = new LinkedBlockingQueue<>(1);
        full.put("first");
        park("producer", () -> full.put("second"));
        BlockingQueue<Integer> handOff = new SynchronousQueue<>();
        park("consumer", handOff::take);

        ReentrantLock lock = accounts.get(0).lock;
        park("debtor", () -> {
            lock.lock();
            accounts.get(0).funded.await();
        });
        lock.lock();
        lock.lock();
        park("early", lock::lock);
        park("late", lock::lock);
        ReadWriteLock shared = new ReentrantReadWriteLock();
        shared.readLock().lock();
        shared.readLock().lock();
        park("writer", shared.writeLock()::lock);
        Semaphore permits = new Semaphore(1);
        park("greedy", () -> permits.acquire(2));
        CyclicBarrier barrier = new CyclicBarrier(3);
        park("punctual", barrier::await);

        AtomicInteger counter = new AtomicInteger(5);
        for (int i = 0; i < 30_000; i++)
            counter.compareAndSet(4, 9);
        AtomicStampedReference<String> top = new AtomicStampedReference<>("A", 7);
        VarHandle balance = MethodHandles.lookup().findVarHandle(Account.class, "balance", long.class);
        balance.compareAndSet(accounts.get(0), 0L, 1L << 40);
        Thread.sleep(1000);
        ready();
        System.exit(0);
    }
}
