/** Three outcomes, and a fourth with stale reads. */
class Reorder {
  static int x, y, a, b;

  static void one() {
    x = 1;
    a = y;
  }

  static void two() {
    y = 1;
    b = x;
  }

  public static void main(String[] args) throws InterruptedException {
    Thread one = new Thread(Reorder::one, "one"), two = new Thread(Reorder::two, "two");
    one.start();
    two.start();
    one.join();
    two.join();
    System.out.println("a=" + a + " b=" + b);
  }
}
