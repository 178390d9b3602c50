public class Unrolling {
  static int sum(int[] data) {
    int sum = 0;
    for (int i = 0; i < data.length; i++) {
      sum += data[i];
    }
    return sum;
  }

  public static void main(String[] args) {
    int[] data = {1, 2, 3, 4, 5, 6, 7, 8};
    for (int n = 0; n < 40; n++) {
      sum(data);
    }
  }
}
