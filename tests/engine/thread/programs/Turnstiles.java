import java.util.concurrent.*;

/** Threads lock, hash and wait on short-lived objects while they fill the heap. */
public class Turnstiles {
    static class Gate {
        int hash, inside;
    }

    static final Gate[] gates = new Gate[5];
    static Object litter;
    static int passes, faults;

    static synchronized void count(boolean isSound) {
        passes++;
        faults += isSound ? 0 : 1;
    }

    static Void work() throws Exception {
        for (int i = 0; i < 2000; i++) {
            if (i % 7 == 0 || gates[i % 5] == null)
                gates[i % 5] = new Gate();
            Gate gate = gates[i % 5];
            synchronized (gate) {
                if (i % 400 == 0)
                    gate.wait(1);
                gate.inside++;
                synchronized (gate) {
                    litter = new byte[1000];
                    if (i % 50 == 0)
                        Thread.yield();
                }
                if (i % 3 == 0 && gate.hash == 0)
                    gate.hash = gate.hashCode();
                count(gate.inside-- == 1 && (gate.hash == 0 || gate.hash == gate.hashCode()));
            }
        }
        return null;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService threads = args.length == 0 ? Executors.newCachedThreadPool()
                : (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        for (Future<Void> done : threads.invokeAll(java.util.Collections.<Callable<Void>>nCopies(4, Turnstiles::work)))
            done.get();
        threads.shutdown();
        System.out.println(passes + " " + faults);
    }
}
