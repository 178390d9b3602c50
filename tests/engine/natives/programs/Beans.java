import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.invoke.MethodHandles;
import java.lang.management.*;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What the management beans and the system properties say of the run. */
public class Beans {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static volatile boolean isDeep;

    protected static class Nested {}

    static void deep(int depth) {
        if (depth > 0)
            deep(depth - 1);
        for (isDeep = true; ; )
            LockSupport.park();
    }

    static Thread daemon(Probe.Action action) {
        Thread thread = new Thread(() -> Probe.run("daemon", action));
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static boolean soon(BooleanSupplier condition) throws InterruptedException {
        for (int i = 0; i < 2000 && !condition.getAsBoolean(); i++)
            Thread.sleep(5);
        return condition.getAsBoolean();
    }

    static long countDeep(StackTraceElement[] trace) {
        return Arrays.stream(trace).filter(frame -> frame.getMethodName().equals("deep")).count();
    }

    @SuppressWarnings("removal")
    static void threads() throws Exception {
        Thread deep = daemon(() -> deep(1500));
        soon(() -> isDeep && deep.getState() == Thread.State.WAITING);
        Probe.show("whole stack", () -> countDeep(THREADS.getThreadInfo(deep.getId(), Integer.MAX_VALUE).getStackTrace()));
        Probe.show("all stacks", () -> countDeep(Thread.getAllStackTraces().get(deep)));
        Probe.show("own limit", () -> deep.getStackTrace().length > 1024);
        Probe.show("cut stack", () -> THREADS.getThreadInfo(deep.getId(), 5).getStackTrace().length);
        Probe.show("parked in native", () -> THREADS.getThreadInfo(deep.getId()).isInNative());

        Pipe pipe = Pipe.open();
        Thread reader = daemon(() -> pipe.source().read(ByteBuffer.allocate(1)));
        Probe.show("reading in native", () -> soon(() -> THREADS.getThreadInfo(reader.getId()).isInNative()));

        if (Runtime.version().feature() > 17)
            return;
        for (String verb : List.of("suspend", "resume")) {
            Thread.class.getMethod(verb).invoke(deep);
            ThreadInfo info = THREADS.getThreadInfo(deep.getId());
            System.out.println(verb + " " + info.isSuspended() + " " + info.getThreadState());
        }
    }

    static long used(Map<String, MemoryUsage> pools) {
        return pools.values().stream().mapToLong(MemoryUsage::getUsed).sum();
    }

    static void collections() {
        var beans = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
        System.gc();
        var bean = beans.stream().filter(each -> each.getLastGcInfo() != null)
                .max(Comparator.comparing(each -> each.getLastGcInfo().getEndTime())).get();
        GcInfo info = bean.getLastGcInfo();
        Probe.show("id", () -> info.getId() > 0 && info.getId() <= bean.getCollectionCount());
        Probe.show("times", () -> info.getDuration() >= 0 && bean.getCollectionTime() >= 0
                && info.getEndTime() <= ManagementFactory.getRuntimeMXBean().getUptime());
        Probe.show("pools", () -> info.getMemoryUsageAfterGc().size() == ManagementFactory.getMemoryPoolMXBeans().size());
        Probe.show("used", () -> used(info.getMemoryUsageBeforeGc()) > 0 && used(info.getMemoryUsageAfterGc()) > 0);
        Probe.show("as open data", () -> info.get("id").equals(info.getId()));
        Probe.show("after collection", () -> ManagementFactory.getMemoryPoolMXBeans().stream()
                .allMatch(pool -> (pool.getCollectionUsage() != null) == (pool.getType() == MemoryType.HEAP)));
    }

    public static void main(String[] args) throws Exception {
        System.out.println(System.getProperty("java.library.path"));
        byte[] nested = Beans.class.getResourceAsStream("Beans$Nested.class").readAllBytes();
        Probe.show("hidden", () -> MethodHandles.lookup().defineHiddenClass(nested, true).lookupClass().getModifiers());
        threads();
        collections();
    }
}
