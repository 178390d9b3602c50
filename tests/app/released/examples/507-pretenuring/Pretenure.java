public class Pretenure {
  static final int MB = 1024 * 1024;

  public static void main(String[] args) {
    byte[] small = new byte[2 * MB];
    byte[] large = new byte[4 * MB];
  }
}
