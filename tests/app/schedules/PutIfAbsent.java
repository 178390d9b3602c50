import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A concurrent map does not make get and put one action. */
class PutIfAbsent {
  public static void main(String[] args) throws InterruptedException {
    Map<String, Integer> counts = new ConcurrentHashMap<>();
    ExecutorService pool = Executors.newFixedThreadPool(3);
    for (String word : "to be or not to be".split(" "))
      pool.execute(() -> counts.put(word, counts.getOrDefault(word, 0) + 1));
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.SECONDS);
    System.out.println(counts.values().stream().mapToInt(n -> n).sum() + " words");
  }
}
