public class Race {
  static volatile int count;

  static void add() {
    for (int i = 0; i < 100_000; i++) {
      count++;
    }
  }

  public static void main(String[] args) throws Exception {
    Thread left = new Thread(Race::add, "left");
    Thread right = new Thread(Race::add, "right");
    left.start();
    right.start();
    left.join();
    right.join();
    System.out.println(count);
  }
}
