/** A flag that is not volatile may never be seen. */
class StaleFlag {
  static boolean stop;

  public static void main(String[] args) throws InterruptedException {
    Thread worker = new Thread(() -> {
      while (!stop) {}
    });
    worker.start();
    Thread.sleep(1000);
    stop = true;
    worker.join();
    System.out.println("stopped");
  }
}
