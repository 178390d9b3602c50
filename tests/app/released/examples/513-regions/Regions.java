public class Regions {
  public static void main(String[] args) {
    byte[] huge = new byte[2_500_000];
    int[][] kept = new int[8][];
    for (int i = 0; i < 2000; i++) {
      kept[i % 8] = new int[4096];
    }
  }
}
