import java.util.*;
import java.util.concurrent.*;

/** Factorises numbers in a pool of threads, and counts the factors in a shared map. */
public class Pipeline {
    static List<Integer> factors(int number) {
        List<Integer> factors = new ArrayList<>();
        for (int factor = 2; factor * factor <= number; factor++)
            for (; number % factor == 0; number /= factor) factors.add(factor);
        if (number > 1) factors.add(number);
        return factors;
    }

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        ConcurrentMap<Integer, Integer> counts = new ConcurrentSkipListMap<>();
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            List<CompletableFuture<Void>> jobs = new ArrayList<>();
            for (int i = 0; i < 4000; i++) {
                int number = round * 4000 + i;
                jobs.add(CompletableFuture.supplyAsync(() -> factors(number), pool)
                        .thenAccept(found -> found.forEach(factor -> counts.merge(factor % 1000, 1, Integer::sum))));
            }
            jobs.forEach(CompletableFuture::join);
        }
        pool.shutdown();
        System.out.println(counts.hashCode());
    }
}
