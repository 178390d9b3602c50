public class Undo {
  static int count(Shape shape) {
    return shape.corners();
  }

  static void five(Shape s) {
    int all = count(s) + count(s) + count(s)
        + count(s) + count(s);
  }

  public static void main(String[] args) {
    Shape shape = new Shape();
    for (int i = 0; i < 5; i++) five(shape);
    int corners = count(Square.make());
  }
}

class Shape {
  int corners() { return 0; }
}

class Square extends Shape {
  int corners() { return 4; }

  static Shape make() {
    return new Square();
  }
}
