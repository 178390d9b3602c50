/** Double-checked locking without volatile. It takes a stale read. */
class UnsafePublication {
  private static UnsafePublication instance;
  private int size;

  UnsafePublication() {
    size = 42;
  }

  static UnsafePublication get() {
    if (instance == null) {
      synchronized (UnsafePublication.class) {
        if (instance == null) instance = new UnsafePublication();
      }
    }
    return instance;
  }

  public static void main(String[] args) throws InterruptedException {
    int[] sizes = new int[2];
    Threads.together(() -> sizes[0] = get().size, () -> sizes[1] = get().size);
    System.out.println("size " + Math.min(sizes[0], sizes[1]));
  }
}
