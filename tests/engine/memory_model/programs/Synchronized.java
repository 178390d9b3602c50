import java.io.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.stream.*;

/** Correctly synchronised code, which hands plain data from thread to thread in many ways. */
public class Synchronized {
    static class Box {
        int value;
        final List<Integer> list = new ArrayList<>();
        Box(int value) { this.value = value; list.add(value); }
        int sum() { return value + list.get(0); }
    }

    interface Work { void run() throws Exception; }

    static final int N = 60;
    static int count, early;
    static volatile Box published;

    static Thread start(Work work) {
        Thread thread = new Thread(() -> {
            try { work.run(); } catch (Exception e) { throw new AssertionError(e); }
        });
        thread.start();
        return thread;
    }

    static void together(int threads, Work work) throws Exception {
        List<Thread> started = new ArrayList<>();
        for (int i = 0; i < threads; i++) started.add(start(work));
        for (Thread thread : started) thread.join();
    }

    static void say(String what, Object result) { System.out.println(what + " " + result); }

    static void guarded(String name, Consumer<Runnable> guard) throws Exception {
        count = 0;
        Map<Integer, Integer> map = new HashMap<>();
        together(3, () -> {
            for (int i = 0; i < N; i++)
                guard.accept(() -> { Thread.yield(); map.merge(count++ % 7, 1, Integer::sum); });
        });
        say(name, count + " " + map);
    }

    static void locks() throws Exception {
        guarded("monitor", code -> { synchronized (Box.class) { code.run(); } });
        for (Lock lock : List.of(new ReentrantLock(), new ReentrantLock(true),
                                 new ReentrantReadWriteLock().writeLock(), new StampedLock().asWriteLock()))
            guarded("lock", code -> { lock.lock(); try { code.run(); } finally { lock.unlock(); } });
        Semaphore permit = new Semaphore(1);
        guarded("semaphore", code -> { permit.acquireUninterruptibly(); code.run(); permit.release(); });
        AtomicBoolean taken = new AtomicBoolean();
        guarded("spin lock", code -> {
            while (!taken.compareAndSet(false, true)) Thread.yield();
            code.run();
            taken.lazySet(false);
        });
        ConcurrentHashMap<String, String> keys = new ConcurrentHashMap<>();
        guarded("compute", code -> keys.compute("key", (key, old) -> { code.run(); return key; }));

        List<Integer> list = Collections.synchronizedList(new ArrayList<>());
        StringBuffer buffer = new StringBuffer();
        together(3, () -> { for (int i = 0; i < N; i++) { list.add(i); buffer.append('x'); } });
        say("wrappers", list.size() + " " + buffer.length());
    }

    static void handOver(String name, Consumer<Box> put, Callable<Box> take) throws Exception {
        int[] total = new int[2];
        Thread[] consumers = new Thread[2];
        for (int c = 0; c < 2; c++) {
            int me = c;
            consumers[c] = start(() -> {
                for (int i = 0; i < N / 2; i++) {
                    Box box;
                    while ((box = take.call()) == null) Thread.yield();
                    total[me] += box.sum();
                    box.value = 0;
                }
            });
        }
        for (int i = 0; i < N; i++) { put.accept(new Box(i)); if (i % 5 == 0) Thread.yield(); }
        for (Thread consumer : consumers) consumer.join();
        say(name, total[0] + total[1]);
    }

    static void queues() throws Exception {
        for (BlockingQueue<Box> queue : List.<BlockingQueue<Box>>of(
                 new ArrayBlockingQueue<>(4), new LinkedBlockingQueue<>(), new LinkedBlockingDeque<>(2),
                 new SynchronousQueue<>(), new SynchronousQueue<>(true), new LinkedTransferQueue<>(),
                 new PriorityBlockingQueue<>(4, Comparator.comparingInt(box -> box.value))))
            handOver(queue.getClass().getSimpleName(), box -> {
                try { queue.put(box); } catch (InterruptedException e) { throw new AssertionError(e); }
            }, queue::take);
        for (Queue<Box> queue : List.<Queue<Box>>of(new ConcurrentLinkedQueue<>(), new ConcurrentLinkedDeque<>()))
            handOver(queue.getClass().getSimpleName(), queue::add, queue::poll);
        ConcurrentSkipListMap<Integer, Box> sorted = new ConcurrentSkipListMap<>();
        handOver("skip list", box -> sorted.put(box.value, box), () -> {
            Map.Entry<Integer, Box> first = sorted.pollFirstEntry();
            return first == null ? null : first.getValue();
        });
        AtomicInteger next = new AtomicInteger();
        List<Box> copied = new CopyOnWriteArrayList<>();
        handOver("copy on write", copied::add, () -> {
            int index = next.getAndIncrement();
            while (copied.size() <= index) Thread.yield();
            return copied.get(index);
        });
        AtomicReferenceArray<Box> slots = new AtomicReferenceArray<>(1);
        handOver("atomic array", box -> { while (!slots.compareAndSet(0, null, box)) Thread.yield(); },
                 () -> slots.getAndSet(0, null));
    }

    static void coordination() throws Exception {
        Thread reader = start(() -> { while (published == null) Thread.yield(); count = published.sum(); });
        published = new Box(4);
        reader.join();
        say("volatile", count);

        int[] cells = new int[100];
        AtomicInteger ids = new AtomicInteger();
        CountDownLatch latch = new CountDownLatch(cells.length);
        for (int i = 0; i < cells.length; i++)
            start(() -> { cells[ids.getAndIncrement()] = 1; latch.countDown(); });
        latch.await();
        say("latch", Arrays.stream(cells).sum());

        CyclicBarrier barrier = new CyclicBarrier(3);
        Phaser phaser = new Phaser(3);
        int[] ring = {1, 2, 3};
        ids.set(0);
        together(3, () -> {
            int me = ids.getAndIncrement();
            for (int round = 0; round < 5; round++) {
                int neighbour = ring[(me + 1) % 3];
                barrier.await();
                ring[me] += neighbour;
                phaser.arriveAndAwaitAdvance();
            }
        });
        say("barriers", Arrays.toString(ring));

        Exchanger<Box> exchanger = new Exchanger<>();
        LongAdder sum = new LongAdder();
        together(2, () -> sum.add(exchanger.exchange(new Box(5)).sum()));
        say("exchanger", sum);

        PipedOutputStream out = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(out);
        start(() -> { count = 8; out.write(new byte[] {1, 2}); out.close(); });
        say("pipe", in.readAllBytes().length + " " + count);

        Thread polled = start(() -> count = 9);
        while (polled.getState() != Thread.State.TERMINATED) Thread.yield();
        say("state", count);
    }

    static class Lazy { static final Box BOX = new Box(6); static int plain = 1; }
    static class Setter { static { early = 7; } static void touch() {} }
    enum Colour { RED, GREEN }

    static void readOnly() throws Exception {
        LongAdder sum = new LongAdder();
        Map<String, Integer> table = new TreeMap<>(Map.of("one", 1, "two", 2));
        Map<String, Integer> hashed = new HashMap<>(table);
        String text = "hash" + table;
        together(4, () -> {
            Setter.touch();
            sum.add(early + Lazy.BOX.sum() + Lazy.plain + text.hashCode() % 3);
            for (Map<String, Integer> map : List.of(table, hashed, Collections.unmodifiableMap(hashed))) {
                for (String key : map.keySet()) sum.add(map.get(key));
                for (int value : map.values()) sum.add(value + map.entrySet().size());
            }
            switch (Colour.values()[1]) { case GREEN: sum.increment(); default: }
            sum.add(String.format("%d %s", 1, Colour.RED).length());
        });
        say("read only", sum);
    }

    static class Sum extends RecursiveAction {
        final int from, to;
        long result;
        Sum(int from, int to) { this.from = from; this.to = to; }
        protected void compute() {
            if (to - from < 4) { for (int i = from; i < to; i++) result += i; return; }
            Sum left = new Sum(from, (from + to) / 2), right = new Sum((from + to) / 2, to);
            Thread.yield();
            invokeAll(left, right);
            result = left.result + right.result;
        }
    }

    static void executors() throws Exception {
        for (ExecutorService pool : List.of(Executors.newFixedThreadPool(3), Executors.newCachedThreadPool(),
                                            Executors.newScheduledThreadPool(2), new ForkJoinPool(3))) {
            List<Future<Box>> futures = new ArrayList<>();
            for (int i = 0; i < N; i++) {
                Box box = new Box(i);
                futures.add(pool.submit(() -> { box.value++; return box; }));
            }
            int total = 0;
            for (Future<Box> future : futures) total += future.get().sum();
            Box chained = CompletableFuture.supplyAsync(() -> new Box(1), pool)
                .thenApplyAsync(box -> { box.value++; return box; }, pool)
                .thenCombineAsync(CompletableFuture.supplyAsync(() -> new Box(2), pool),
                                  (a, b) -> { a.value += b.sum(); return a; }, pool).join();
            int[] done = new int[N];
            for (int i = 0; i < N; i++) { int me = i; pool.execute(() -> done[me] = me); }
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.DAYS);
            say("pool", total + " " + chained.sum() + " " + Arrays.stream(done).sum());
        }

        Sum sum = new Sum(0, 500);
        new ForkJoinPool(4).invoke(sum);
        say("fork and join", sum.result);

        CompletableFuture<Integer> fired = new CompletableFuture<>();
        Box box = new Box(3);
        Timer timer = new Timer();
        timer.schedule(new TimerTask() { public void run() { fired.complete(box.sum()); } }, 1);
        say("timer", fired.get());
        timer.cancel();
    }

    static void streams() {
        List<Box> boxes = IntStream.range(0, 2000).parallel().mapToObj(Box::new).collect(Collectors.toList());
        boxes.parallelStream().forEach(box -> box.value *= 2);
        say("stream", boxes.parallelStream().mapToInt(Box::sum).sum());
        say("groups", boxes.parallelStream().collect(Collectors.groupingBy(box -> box.value % 3, Collectors.counting())));
        say("collect", boxes.parallelStream().collect(ArrayList::new, ArrayList::add, ArrayList::addAll).size());
        List<Integer> ordered = new ArrayList<>();
        IntStream.range(0, 500).parallel().boxed().forEachOrdered(ordered::add);
        int[] numbers = new int[20_000];
        Arrays.parallelSetAll(numbers, i -> i * 7919 % 10_007);
        Arrays.parallelSort(numbers);
        Arrays.parallelPrefix(numbers, Integer::sum);
        say("arrays", ordered.size() + " " + numbers[numbers.length - 1]);
    }

    static Object cache;

    /** An overwritten reference, which a stale read could still return, keeps nothing alive. */
    static void garbage() throws Exception {
        cache = new Box(1);
        WeakReference<Object> weak = new WeakReference<>(cache);
        cache = null;
        System.gc();
        say("collected", weak.get() == null);
        for (int i = 0; i < 40; i++) cache = new byte[4 << 20];

        CompletableFuture<Integer> cleaned = new CompletableFuture<>();
        Box state = new Box(1);
        Object owner = new Object();
        Cleaner.create().register(owner, () -> cleaned.complete(state.sum()));
        state.value = 2;
        Reference.reachabilityFence(owner);
        owner = null;
        System.gc();
        say("cleaned", cleaned.get());
    }

    public static void main(String[] args) throws Exception {
        locks();
        queues();
        coordination();
        readOnly();
        executors();
        streams();
        garbage();
        start(() -> { Thread.sleep(1); count = 10; });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> say("hook", count)));
    }
}
