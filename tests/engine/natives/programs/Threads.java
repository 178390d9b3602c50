import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class Threads {
    static Thread daemon(String name, Probe.Action work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (Throwable thrown) {
                System.out.println(name + " ended with " + thrown);
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state)
            Thread.yield();
    }

    static void interrupt(String name, Thread.State state, Probe.Action work) throws Exception {
        Thread thread = daemon(name, work);
        await(thread, state);
        System.out.println(name + " is in " + thread.getStackTrace()[0].getMethodName());
        thread.interrupt();
        thread.join();
        Probe.show(name, () -> new Object[] {thread.getState(), thread.isAlive(), thread.getStackTrace()});
    }

    static void deadlock() {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Probe.show("none yet", bean::findDeadlockedThreads);
        Object monitor = new Object();
        Lock lock = new ReentrantLock();
        Phaser both = new Phaser(2);
        Thread first = daemon("first", () -> {
            synchronized (monitor) {
                both.arriveAndAwaitAdvance();
                lock.lock();
            }
        });
        daemon("second", () -> {
            lock.lock();
            both.arriveAndAwaitAdvance();
            synchronized (monitor) {
                lock.unlock();
            }
        });
        while (bean.findDeadlockedThreads() == null)
            Thread.yield();
        Probe.show("by monitors alone", bean::findMonitorDeadlockedThreads);
        long[] ids = bean.findDeadlockedThreads();
        Arrays.sort(ids);
        for (ThreadInfo info : bean.getThreadInfo(ids, true, true))
            Probe.show(info.getThreadName(), () -> List.of(info.getThreadState(), info.getLockOwnerName(),
                    info.getLockInfo().getClassName(), info.getLockedMonitors().length,
                    info.getLockedSynchronizers().length));
        Probe.show("listed", () -> Thread.getAllStackTraces().containsKey(first));
        Probe.show("dumped", () -> bean.dumpAllThreads(false, false).length >= 3);
        Probe.show("counts", () -> bean.getPeakThreadCount() >= bean.getDaemonThreadCount());
    }

    static void memory() {
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        Probe.show("heap", () -> heap.getUsed() <= heap.getCommitted() && heap.getCommitted() <= heap.getMax());
        System.gc();
        Probe.show("collections", () -> ManagementFactory.getGarbageCollectorMXBeans().stream()
                .anyMatch(collector -> collector.getCollectionCount() > 0));
        Probe.show("pools", () -> ManagementFactory.getMemoryPoolMXBeans().stream()
                .allMatch(pool -> pool.getUsage().getUsed() <= pool.getPeakUsage().getUsed()));
        Probe.show("classes", () -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 400);
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        Probe.show("run", () -> List.of(runtime.getUptime() >= 0, runtime.getInputArguments() != null,
                runtime.getPid() == ProcessHandle.current().pid()));
        Probe.show("system", () -> ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors() > 0);
        Probe.show("server", () -> ManagementFactory.getPlatformMBeanServer().getAttribute(
                new javax.management.ObjectName("java.lang:type=Memory"), "Verbose"));
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Probe.show("main", () -> List.of(main.getName(), main.getPriority(), main.isDaemon(),
                main.getThreadGroup().getName(), main.getThreadGroup().getParent().getName(),
                Thread.activeCount()));
        Object lock = new Object();
        interrupt("sleeper", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interrupt("waiter", Thread.State.WAITING, () -> { synchronized (lock) { lock.wait(); } });
        interrupt("parker", Thread.State.TIMED_WAITING, () -> LockSupport.parkUntil(Long.MAX_VALUE));
        Probe.run("negative", () -> Thread.sleep(-1));
        Probe.run("not the owner", lock::wait);
        Probe.run("nor here", lock::notify);
        Probe.show("holds", () -> Thread.holdsLock(null));
        Probe.run("twice", main::start);
        deadlock();
        memory();

        /* A method of the same name must not stand in for Thread's private one. */
        new Thread("last") {
            public void exit() {
                System.out.println("never");
            }

            @Override
            public void run() {
                Probe.run("outlives main", main::join);
            }
        }.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        throw new IllegalStateException("main ends badly");
    }
}
