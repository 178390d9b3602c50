public class Unrolling {
  static int sum(int[] values) {
    int sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += values[i];
    }
    return sum;
  }

  public static void main(String[] args) {
    int[] values = {1, 2, 3, 4, 5, 6, 7, 8};
    for (int round = 0; round < 40; round++) {
      sum(values);
    }
  }
}
