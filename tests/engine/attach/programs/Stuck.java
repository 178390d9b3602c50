import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** Leaves a thread in each state that a thread dump tells apart, and waits for its input to end. */
public class Stuck {
    static class Item {
        long weight;
        Item next;
    }

    static final Object first = new Object(), second = new Object(), bell = new Object();
    static final ReentrantLock left = new ReentrantLock(), right = new ReentrantLock();
    static final CountDownLatch allHoldOne = new CountDownLatch(4);
    static Item kept;
    static int total;

    static void meet() throws InterruptedException {
        allHoldOne.countDown();
        while (allHoldOne.getCount() > 0) Thread.yield();
    }

    static synchronized void cross(Object one, Object other) throws InterruptedException {
        synchronized (one) {
            synchronized (one) {
                crossUnlocked(new Object(), other);
            }
        }
    }

    static void crossUnlocked(Object one, Object other) throws InterruptedException {
        synchronized (one) {
            meet();
            synchronized (other) {}
        }
    }

    static void crossLocks(ReentrantLock one, ReentrantLock other) throws InterruptedException {
        one.lock();
        meet();
        other.lock();
    }

    static void await(Object monitor, long millis) throws InterruptedException {
        synchronized (monitor) {
            monitor.wait(millis);
        }
    }

    static synchronized void enter() {}

    static class Worker extends Thread {
        Worker(String name) {
            super("t-" + name);
            setDaemon(true);
            start();
        }

        Worker in(State state) {
            while (getState() != state) Thread.yield();
            return this;
        }

        @Override
        public void run() {
            try {
                switch (getName().substring(2)) {
                    case "a" -> cross(first, second);
                    case "b" -> crossUnlocked(second, first);
                    case "p" -> crossLocks(left, right);
                    case "q" -> crossLocks(right, left);
                    case "等待" -> await(new int[0], 0);
                    case "timed" -> await(new Object(), Integer.MAX_VALUE);
                    case "notified" -> await(bell, 0);
                    case "asleep" -> Thread.sleep(Integer.MAX_VALUE);
                    case "behind" -> enter();
                    default -> {
                        for (int i = 0; i < 200_000; i++) total++;
                    }
                }
            } catch (InterruptedException unexpected) {
                throw new AssertionError(unexpected);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Worker[] crossed = {new Worker("a"), new Worker("b"), new Worker("p"), new Worker("q")};
        while (allHoldOne.getCount() > 0) Thread.yield();
        for (int i = 0; i < 4; i++) crossed[i].in(i < 2 ? Thread.State.BLOCKED : Thread.State.WAITING);
        new Worker("等待").in(Thread.State.WAITING);
        new Worker("timed").in(Thread.State.TIMED_WAITING);
        new Worker("asleep").in(Thread.State.TIMED_WAITING);
        new Worker("behind").in(Thread.State.BLOCKED);
        Worker notified = new Worker("notified").in(Thread.State.WAITING);

        for (int i = 0; i < 1500; i++) {
            Item item = new Item();
            item.next = i == 500 ? null : kept;
            kept = item;
        }
        System.setProperty("odd key", " 中=:#\\\t");
        synchronized (bell) {
            bell.notify();
            notified.in(Thread.State.BLOCKED);
            System.out.println("ready");
            System.in.read();
        }
        Worker[] racers = {new Worker("1"), new Worker("2")};
        for (Worker racer : racers) racer.join();
        System.out.println("total " + total);
        if (args.length > 0) System.out.println(new byte[1 << 30].length);
    }
}
