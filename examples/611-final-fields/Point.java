public class Point {
  static Point shared;

  final int x;
  int y;
  final int[] tags;

  Point() {
    x = 3;
    y = 4;
    tags = new int[] {5};
  }

  static void write() {
    shared = new Point();
  }

  static void read() {
    Point p = shared;
    if (p == null) return;
    int x = p.x;
    int y = p.y;
    int tag = p.tags[0];
    System.out.println(x + " " + y + " " + tag);
  }

  public static void main(String[] args)
      throws InterruptedException {
    new Thread(Point::write, "writer").start();
    Thread.sleep(1);
    new Thread(Point::read, "reader").start();
  }
}
