public class Tickets {
  static volatile int left;

  static void sell() {
    if (left > 0) {
      try {
        Thread.sleep(1);
      } catch (InterruptedException e) {}
      left--;
    }
  }

  static synchronized void sellAlone() {
    sell();
  }

  static int rush(Runnable work)
      throws InterruptedException {
    left = 1;
    var ann = new Thread(work, "ann");
    var bob = new Thread(work, "bob");
    ann.start();
    bob.start();
    ann.join();
    bob.join();
    return left;
  }

  public static void main(String[] args)
      throws InterruptedException {
    int first = rush(Tickets::sell);
    int second = rush(Tickets::sellAlone);
    System.out.println(first + " " + second);
  }
}
