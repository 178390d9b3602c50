public class Folding {
  static int scale(int x, int a, int b) {
    return x + a * b;
  }

  static int answer(int x) {
    return scale(x, 6, 7);
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      answer(answer(answer(i)));
    }
  }
}
