import java.util.concurrent.locks.*;

public class Inside {
  static ReentrantLock lock = new ReentrantLock();

  static void work() {
    lock.lock();
    try {
      System.out.println(Thread.currentThread().getName());
    } finally {
      lock.unlock();
    }
  }

  static void start(String name) throws Exception {
    new Thread(Inside::work, name).start();
    Thread.sleep(10);
  }

  public static void main(String[] args) throws Exception {
    lock.lock();
    lock.lock();
    start("Ann");
    start("Bob");
    lock.unlock();
    lock.unlock();
    work();
  }
}
