public class Squares {
  static native int sumOfSquares(int a, int b);

  static int square(int n) {
    return n * n;
  }

  public static void main(String[] args) {
    System.loadLibrary("squares");
    int sum = sumOfSquares(3, 4);
    System.out.println(sum);
  }
}
