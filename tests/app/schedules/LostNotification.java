/** The flag is tested outside the lock, so the notification may come before the wait. */
class LostNotification {
  static final Object lock = new Object();
  static volatile boolean ready;

  static void await() throws InterruptedException {
    while (!ready) {
      synchronized (lock) {
        lock.wait();
      }
    }
  }

  static void announce() {
    synchronized (lock) {
      ready = true;
      lock.notifyAll();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Threads.together(LostNotification::await, LostNotification::announce);
    System.out.println("done");
  }
}
