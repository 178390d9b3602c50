public class Wakeup {
  static final Object bell = new Bell();
  static volatile boolean ready;

  static void guest() {
    try {
      while (!ready) {
        synchronized (bell) {
          bell.wait();
        }
      }
      System.out.println("eating");
    } catch (InterruptedException stop) {
      System.out.println("leaving");
    }
  }

  static void cook() {
    synchronized (bell) {
      ready = true;
      bell.notifyAll();
    }
  }

  public static void main(String[] args) {
    new Thread(Wakeup::guest, "guest").start();
    new Thread(Wakeup::cook, "cook").start();
  }
}

class Bell {}
