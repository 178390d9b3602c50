import java.util.concurrent.CountDownLatch;

/** Thread.stop works on JDK 17. Later libraries refuse it themselves. */
public class Stopping {
    static volatile long turns;

    @SuppressWarnings({"deprecation", "removal"})
    static void stop(String label, Probe.Action work) throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        Thread victim = Threads.daemon(label, () -> {
            started.countDown();
            work.run();
        });
        started.await();
        try {
            victim.stop();
            victim.join();
        } catch (UnsupportedOperationException refused) {
            System.out.println(label + " cannot be stopped");
        }
    }

    public static void main(String[] args) throws Exception {
        stop("sleeper", () -> Thread.sleep(Long.MAX_VALUE));
        stop("spinner", () -> {
            while (true)
                turns++;
        });
        Object inner = new Object();
        stop("holder", () -> {
            while (true)
                synchronized (Stopping.class) {
                    synchronized (inner) {
                        turns++;
                    }
                }
        });
        synchronized (inner) {
            System.out.println("its locks are free");
        }
    }
}
