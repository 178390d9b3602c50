/** Each ++ replaces the Integer, so the threads lock different objects. */
class BoxedLock {
  static Integer count = 1000;

  @SuppressWarnings("synchronization")
  static void add() {
    for (int i = 0; i < 3; i++) {
      synchronized (count) {
        count++;
      }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Threads.together(BoxedLock::add, BoxedLock::add);
    System.out.println(count == 1006 ? "all counted" : "some lost");
  }
}
