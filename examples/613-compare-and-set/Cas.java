import java.util.concurrent.atomic.*;

public class Cas {
  static AtomicInteger money = new AtomicInteger(100);
  static AtomicStampedReference<String> seat;

  static void meanwhile(Runnable work) throws Exception {
    Thread other = new Thread(work, "other");
    other.start();
    other.join();
  }

  static void retry() throws Exception {
    int seen = money.get();
    meanwhile(() -> money.set(150));
    while (!money.compareAndSet(seen, seen - 30))
      seen = money.get();
  }

  static void aba() throws Exception {
    int seen = money.get();
    meanwhile(() -> { money.set(0); money.set(120); });
    money.compareAndSet(seen, seen - 30);
  }

  static void stamped() throws Exception {
    seat = new AtomicStampedReference<>("A", 0);
    int stamp = seat.getStamp();
    meanwhile(() -> { seat.set("B", 1); seat.set("A", 2); });
    boolean won = seat.compareAndSet("A", "C", stamp, 1);
    System.out.println(won);
  }

  public static void main(String[] args) throws Exception {
    retry();
    aba();
    stamped();
  }
}
