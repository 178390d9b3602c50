public class Sort100 {
  public static void main(String[] args) {
    int[] data = new int[100];
    for (int i = 0; i < data.length; i++) data[i] = (i * 37 + 11) % 101;
    for (int i = 1; i < data.length; i++) {
      int held = data[i], j = i;
      while (j > 0 && data[j - 1] > held) {
        data[j] = data[j - 1];
        j--; // LOOK
      }
      data[j] = held;
    }
    System.out.println(data[0]);
  }
}
