public class Unwinding {
  static int divide(int a, int b) {
    return a / b;
  }

  static int average(int sum, int count) {
    try {
      return divide(sum, count);
    } finally {
      System.out.println("finally");
    }
  }

  public static void main(String[] args) {
    try {
      average(10, 0);
    } catch (ArithmeticException e) {
      System.out.println(e.getMessage());
    }
  }
}
