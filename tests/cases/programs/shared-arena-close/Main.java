import java.lang.foreign.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Closes a shared arena under threads that use it. Its memory is unmapped, so a late access would crash. */
public class Main {
    static final List<Consumer<MemorySegment>> ACCESSES = List.of(
            segment -> segment.get(ValueLayout.JAVA_INT, 4096),
            segment -> segment.set(ValueLayout.JAVA_LONG, 8, 1),
            segment -> segment.fill((byte) 1),
            segment -> MemorySegment.copy(segment, 0, segment, 4096, 100));

    public static void main(String[] args) throws Exception {
        AtomicInteger refused = new AtomicInteger();
        try (FileChannel file = FileChannel.open(Path.of("shared.bin"), StandardOpenOption.CREATE,
                StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            for (int round = 0; round < 25; round++) {
                Arena arena = Arena.ofShared();
                MemorySegment segment = file.map(FileChannel.MapMode.READ_WRITE, 0, 8192, arena);
                CountDownLatch busy = new CountDownLatch(ACCESSES.size());
                List<Thread> threads = new ArrayList<>();
                for (Consumer<MemorySegment> access : ACCESSES)
                    threads.add(Thread.ofPlatform().start(() -> {
                        access.accept(segment);
                        busy.countDown();
                        try {
                            while (true)
                                access.accept(segment);
                        } catch (IllegalStateException e) {
                            refused.incrementAndGet();
                        }
                    }));
                busy.await();
                arena.close();
                for (Thread thread : threads)
                    thread.join();
            }
        }
        System.out.println("refused " + refused);
    }
}
