public class Upgrade {
  static class Door {}

  static final Door door = new Door();
  static int visits;

  static void visit() {
    synchronized (door) {
      visits++;
    }
  }

  public static void main(String[] args)
      throws Exception {
    Thread guest =
      new Thread(Upgrade::visit, "guest");
    synchronized (door) {
      visit();
      guest.start();
      Thread.sleep(100);
    }
    guest.join();
    System.gc();
    System.out.println(visits);
  }
}
