import java.time.Duration;
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAdder;

public class Main {
    public static void main(String[] args) throws Exception {
        LongAdder bytes = new LongAdder();
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 1; i <= 300; i++) { int size = i; pool.submit(() -> { Thread.sleep(Duration.ofMillis(5)); bytes.add(size); return size; }); }
        }
        System.out.println(bytes);
        Thread.ofVirtual().name("one").start(() -> System.out.println(Thread.currentThread().getName() + " " + Thread.currentThread().isVirtual())).join();
    }
}
