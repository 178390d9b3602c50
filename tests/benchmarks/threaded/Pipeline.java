import java.util.concurrent.*;

/** Threads that share a queue, a map, a monitor and an array. */
public class Pipeline {
    static class Job {
        int key;
        long sum;
    }

    static long total;

    static synchronized void add(long amount) {
        total += amount;
    }

    public static void main(String[] args) throws Exception {
        int[] table = new int[256];
        java.util.Arrays.setAll(table, i -> i * i);
        ConcurrentHashMap<Integer, Integer> counts = new ConcurrentHashMap<>();
        ExecutorService pool = Executors.newFixedThreadPool(4);
        for (int i = 0; i < 100_000; i++) {
            Job job = new Job();
            job.key = i % 1000;
            pool.execute(() -> {
                for (int k = 0; k < 20; k++) job.sum += table[(job.key + k) % table.length];
                counts.merge(job.key, 1, Integer::sum);
                add(job.sum);
            });
        }
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.DAYS);
        System.out.println(total + " " + counts.size());
    }
}
