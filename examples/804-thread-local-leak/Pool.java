import java.util.concurrent.*;

class Cart {
  byte[] items = new byte[20_000];
}

public class Pool {
  static void careless() {
    var current = new ThreadLocal<Cart>();
    current.set(new Cart());
  }

  static void careful() {
    var current = new ThreadLocal<Cart>();
    current.set(new Cart());
    try {
      current.get().items[0] = 1;
    } finally {
      current.remove();
    }
  }

  static ExecutorService newPool() {
    return Executors.newFixedThreadPool(
        1, r -> new Thread(r, "worker"));
  }

  public static void main(String[] args)
      throws Exception {
    ExecutorService pool = newPool();
    pool.submit(Pool::careful).get();
    System.gc();
    pool.submit(Pool::careless).get();
    System.gc();
    pool.shutdown();
  }
}
