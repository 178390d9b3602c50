import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** A deadlock over a monitor and a ReentrantLock. With an argument, a timeout breaks it. */
public class Cycle {
    static final Object PEN = new Object(), BELL = new Object();
    static final Lock PAPER = new ReentrantLock();
    static final CountDownLatch BOTH = new CountDownLatch(2);

    static void start(String name, boolean daemon, Callable<?> work) {
        Thread thread = new Thread(new FutureTask<>(work), name);
        thread.setDaemon(daemon);
        thread.start();
    }

    static void meet() throws InterruptedException {
        BOTH.countDown();
        BOTH.await();
    }

    static void collect() {
        System.gc();
    }

    public static void main(String[] args) throws Exception {
        start("listener", true, () -> {
            synchronized (BELL) {
                BELL.wait();
            }
            return null;
        });
        Thread.sleep(1000);
        start("writer", false, () -> {
            synchronized (PEN) {
                meet();
                if (args.length == 0)
                    PAPER.lock();
                return PAPER.tryLock(1, TimeUnit.SECONDS);
            }
        });
        start("printer", false, () -> {
            PAPER.lock();
            PAPER.lock();
            meet();
            synchronized (PEN) {
                return null;
            }
        });
        Thread.sleep(100);
        collect();
    }
}
