public class Flag {
  static boolean running = true;
  static volatile boolean going = true;

  static void one() {
    while (running) {}
  }

  static void two() {
    while (going) {}
  }

  public static void main(String[] args)
      throws InterruptedException {
    var t1 = new Thread(Flag::one, "t1");
    t1.setDaemon(true);
    t1.start();
    Thread.sleep(1);
    running = false;
    t1.join(5);
    boolean spins = t1.isAlive();

    var t2 = new Thread(Flag::two, "t2");
    t2.start();
    Thread.sleep(1);
    going = false;
    t2.join();
    boolean ended = !t2.isAlive();
    System.out.println(spins + " " + ended);
  }
}
