public class HotLoop {
  static int twice(int n) {
    for (int j = 0; j < 50_000; j++) {}
    return n * 2;
  }

  static long sum() {
    long sum = 0;
    for (int i = 0; i < 600_000; i++) {
      sum += twice(i);
    }
    return sum;
  }

  public static void main(String[] args) {
    System.out.println(sum());
  }
}
