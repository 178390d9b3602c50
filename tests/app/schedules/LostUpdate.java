/** Being volatile does not make ++ atomic. */
class LostUpdate {
  static volatile int count;

  static void add() {
    for (int i = 0; i < 1000; i++) count++;
  }

  public static void main(String[] args) throws InterruptedException {
    Threads.together(LostUpdate::add, LostUpdate::add);
    System.out.println(count == 2000 ? "all counted" : "some lost");
  }
}
