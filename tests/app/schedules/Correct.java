import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Has one outcome, although it spins, sleeps, waits and times out. */
class Correct {
  static volatile int turn;
  static volatile boolean isTime;
  static int guarded;

  static void takeTurns(int me) {
    for (int i = 0; i < 20; i++) {
      while (turn != me) {}
      guarded++;
      turn = 1 - me;
    }
  }

  static synchronized void awaitTurns() throws InterruptedException {
    while (turn != 2) Correct.class.wait();
  }

  static synchronized void endTurns() {
    turn = 2;
    Correct.class.notifyAll();
  }

  public static void main(String[] args) throws Exception {
    Threads.together(() -> takeTurns(0), () -> takeTurns(1));
    Threads.together(Correct::awaitTurns, Correct::endTurns);

    Thread patient = new Thread(() -> {
      while (!isTime) {}
    });
    patient.start();
    Thread.sleep(3000);
    isTime = true;
    patient.join();

    Thread busy = new Thread(() -> {
      while (turn == 2) guarded = 40;
    });
    busy.start();
    for (int i = 0; i < 5; i++) System.out.flush();
    turn = 3;
    busy.join();

    BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
    AtomicInteger sum = new AtomicInteger();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Future<?> consumer = pool.submit(() -> {
      for (int i = 0; i < 3; i++) sum.addAndGet(queue.take());
      return null;
    });
    for (int i = 1; i <= 3; i++) {
      Thread.sleep(10);
      queue.put(i);
    }
    consumer.get(1, TimeUnit.SECONDS);
    pool.shutdown();
    System.out.println(guarded + " " + sum + " " + pool.awaitTermination(1, TimeUnit.SECONDS));
  }
}
