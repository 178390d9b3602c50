public class Mixed {
  // About a region of them.
  static final int GROUP = 8700;

  public static void main(String[] a) {
    int[] keptTenths = {10, 5, 0, 8, 2, 7, 4, 6};
    int[][] all = new int[8 * GROUP][];
    for (int i = 0; i < all.length; i++)
      all[i] = new int[25];
    System.gc(); // now they are old
    for (int i = 0; i < all.length; i++)
      if (i % 10 >= keptTenths[i / GROUP])
        all[i] = null;
    for (int i = 0; i < 300_000; i++) {
      int[] waste = new int[25];
    }
  }
}
