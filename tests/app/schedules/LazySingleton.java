/** Two threads may both find the field null. */
class LazySingleton {
  private static LazySingleton instance;

  static LazySingleton get() {
    if (instance == null) instance = new LazySingleton();
    return instance;
  }

  public static void main(String[] args) throws InterruptedException {
    Object[] seen = new Object[2];
    Threads.together(() -> seen[0] = get(), () -> seen[1] = get());
    System.out.println(seen[0] == seen[1] ? "one instance" : "two instances");
  }
}
