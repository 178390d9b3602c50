import java.util.concurrent.*;
import static java.util.concurrent.TimeUnit.SECONDS;

public class Filling {
  record Task(int number) implements Runnable {
    public void run() {
      try {
        SECONDS.sleep(1);
      } catch (InterruptedException e) {}
    }
  }

  public static void main(String[] args) throws Exception {
    var pool = new ThreadPoolExecutor(
        2, 3, 5, SECONDS, new ArrayBlockingQueue<>(2));
    pool.execute(new Task(1));
    pool.execute(new Task(2));
    pool.execute(new Task(3));
    pool.execute(new Task(4));
    pool.execute(new Task(5));
    try {
      pool.execute(new Task(6));
    } catch (RejectedExecutionException e) {
      System.out.println("rejected");
    }
    SECONDS.sleep(10);
    pool.shutdown();
  }
}
