public class Deadlock {
  static void eat(Object first, Object second) {
    synchronized (first) {
      think();
      synchronized (second) {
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
    Object fork = new Fork(), knife = new Knife();
    new Thread(() -> eat(fork, knife), "left").start();
    new Thread(() -> eat(knife, fork), "right").start();
  }
}

class Fork {}
class Knife {}
