/** A sleep does not wait for anything. */
class SleepForJoin {
  static volatile int result;

  public static void main(String[] args) throws InterruptedException {
    new Thread(() -> result = 42).start();
    Thread.sleep(500);
    System.out.println("result " + result);
  }
}
