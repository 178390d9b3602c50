public class Race {
  static volatile int count;

  static void addSlowly() {
    int seen = count;
    try {
      Thread.sleep(100);
    } catch (InterruptedException e) {}
    count = seen + 1;
  }

  static void addOften() {
    for (int i = 0; i < 100_000; i++)
      count++;
  }

  static void race(Runnable work)
      throws InterruptedException {
    count = 0;
    var left = new Thread(work, "left");
    var right = new Thread(work, "right");
    left.start();
    right.start();
    left.join();
    right.join();
    System.out.println(count);
  }

  public static void main(String[] args)
      throws InterruptedException {
    race(Race::addSlowly);
    race(Race::addOften);
  }
}
