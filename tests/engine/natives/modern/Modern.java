import java.util.*;
import java.util.concurrent.*;

/** What JDK 21 and 25 ask of a machine beyond 17. Both compile it, with previews on. */
public class Modern {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    sealed interface Shape {}
    record Circle(int radius) implements Shape {}
    record Pair(Shape left, Shape right) implements Shape {}
    enum Empty implements Shape { NOTHING }

    static int size(Shape shape) {
        return switch (shape) {
            case Circle(int radius) when radius > 9 -> 9;
            case Circle circle -> circle.radius();
            case Pair(Shape left, Shape right) -> size(left) + size(right);
            case Empty.NOTHING -> 0;
        };
    }

    static void virtualThreads() throws Exception {
        Thread thread = Thread.ofVirtual().name("light").start(() -> {
            Thread self = Thread.currentThread();
            System.out.println(self.getName() + " " + self.isVirtual() + " " + self.isDaemon());
            System.out.println(Thread.getAllStackTraces().containsKey(self));
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException interrupted) {
                System.out.println("interrupted");
            }
        });
        while (thread.getState() != Thread.State.TIMED_WAITING)
            Thread.yield();
        thread.interrupt();
        thread.join();

        List<Callable<Integer>> tasks = Collections.nCopies(1000, () -> {
            Thread.sleep(1);
            return 1;
        });
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            System.out.println(executor.invokeAll(tasks).stream().mapToInt(Future::resultNow).sum());
        }
    }

    void main() throws Exception {
        System.out.println(size(new Pair(new Circle(20), new Pair(Empty.NOTHING, new Circle(2)))));
        ScopedValue.where(USER, "outer").run(() -> {
            ScopedValue.where(USER, "inner").run(() -> System.out.println(USER.get()));
            System.out.println(USER.get());
        });
        System.out.println(USER.isBound());
        System.out.println(new TreeSet<>(Circle.class.accessFlags()));
        System.out.println(Thread.currentThread().threadId());
        try (var arena = java.lang.foreign.Arena.ofShared()) {
            var segment = arena.allocate(16);
            segment.fill((byte) 1);
            System.out.println(segment.get(java.lang.foreign.ValueLayout.JAVA_INT, 4));
        }
        virtualThreads();
    }
}
