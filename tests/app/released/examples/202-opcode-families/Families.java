public class Families {
  public static void main(String[] args) {
    int count = 7;
    double share = count / 2.0;
    int[] cells = new int[3];
    cells[1] = count;
    if (count > 5) {
      synchronized (cells) {
        System.out.println(share);
      }
    }
  }
}
