public class Squares {
  static int square(int n) {
    return n * n;
  }

  static native
  int sumOfSquares(int a, int b);

  public static void main(String[] args) {
    System.loadLibrary("squares");
    int sum = sumOfSquares(3, 4);
    System.out.println(sum);
  }
}
