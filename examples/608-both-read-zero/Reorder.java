public class Reorder {
  static int x, y, a, b;

  static void one() {
    x = 1;
    a = y;
  }

  static void two() {
    y = 1;
    b = x;
  }

  public static void main(String[] args)
      throws InterruptedException {
    var one = new Thread(Reorder::one, "one");
    var two = new Thread(Reorder::two, "two");
    one.start();
    Thread.sleep(1);
    two.start();
    one.join();
    two.join();
    System.out.println(a + " " + b);
  }
}
