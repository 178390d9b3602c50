public class Life {
  static void say(String text) {
    System.out.println(text);
  }

  static void work(Thread main) {
    try {
      main.join();
    } catch (InterruptedException e) {
      return;
    }
    say("worker ends");
  }

  static void tidy() {
    say("hook runs");
  }

  public static void main(String[] args) {
    Thread main = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(
        new Thread(Life::tidy, "hook"));
    new Thread(() -> work(main), "worker")
        .start();
    say("main ends");
  }
}
