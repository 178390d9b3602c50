public class Counters {
  static int often(int n) {
    return n * n;
  }

  static int seldom(int n) {
    return n + 1;
  }

  static int five(int n) {
    return often(n) + often(n) + often(n)
        + often(n) + often(n);
  }

  public static void main(String[] args) {
    int sum = seldom(0);
    for (int i = 0; i < 6; i++) {
      sum += five(i);
    }
  }
}
