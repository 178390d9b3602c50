public class Deadlock {
  static void eat(Object one, Object other) {
    synchronized (one) {
      think();
      synchronized (other) {
        System.out.println("eating");
      }
    }
  }

  static void think() {
    try {
      Thread.sleep(100);
    } catch (InterruptedException stop) {
      Thread.currentThread().interrupt();
    }
  }

  public static void main(String[] args) {
    Object fork = new Fork();
    Object knife = new Knife();
    new Thread(() -> eat(fork, knife),
        "left").start();
    new Thread(() -> eat(knife, fork),
        "right").start();
  }
}

class Fork {}
class Knife {}
