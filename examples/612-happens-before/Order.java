public class Order {
  static int a, b, c, d, e;
  static volatile boolean ready;

  static synchronized void setB() { b = 2; }
  static synchronized int getB() { return b; }

  static void work() {
    int seen = a;
    setB();
    nap(2);
    c = 3;
    ready = true;
    d = 4;
    nap(2);
    e = 5;
  }

  public static void main(String[] args)
      throws InterruptedException {
    var worker = new Thread(Order::work, "worker");
    a = 1;
    worker.start();
    nap(1);
    int second = getB();
    nap(2);
    int third = ready ? c : -1;
    int fourth = d;
    worker.join();
    int fifth = e;
    System.out.println(fifth);
  }

  static void nap(int millis) {
    try {
      Thread.sleep(10 * millis);
    } catch (InterruptedException ignored) {}
  }
}
