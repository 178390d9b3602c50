public class DpTable {
  public static void main(String[] args) {
    String a = "strawberry", b = "raspberry";
    int[][] best = new int[a.length() + 1][b.length() + 1];
    for (int i = 1; i <= a.length(); i++)
      for (int j = 1; j <= b.length(); j++) {
        boolean same = a.charAt(i - 1) == b.charAt(j - 1);
        best[i][j] = same ? best[i - 1][j - 1] + 1 : Math.max(best[i - 1][j], best[i][j - 1]); // LOOK
      }
    System.out.println(best[a.length()][b.length()]);
  }
}
