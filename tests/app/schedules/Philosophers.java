import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** All five must hold their left fork at once. */
class Philosophers {
  static void dine(Lock left, Lock right, int seat) {
    for (int meal = 0; meal < 3; meal++) {
      left.lock();
      right.lock();
      System.out.println(seat + " eats");
      right.unlock();
      left.unlock();
    }
  }

  public static void main(String[] args) {
    Lock[] forks = new Lock[5];
    for (int i = 0; i < forks.length; i++) forks[i] = new ReentrantLock();
    for (int i = 0; i < forks.length; i++) {
      int seat = i;
      new Thread(() -> dine(forks[seat], forks[(seat + 1) % forks.length], seat)).start();
    }
  }
}
