public class Escape {
  public static void main(String[] args) {
    long total = 0;
    for (int i = 0; i < 10_000_000; i++) {
      Point p = new Point(i, 1);
      total += p.x + p.y;
    }
    System.out.println(total);
  }
}

class Point {
  int x, y;

  Point(int x, int y) {
    this.x = x;
    this.y = y;
  }
}
