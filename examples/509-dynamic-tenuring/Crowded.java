public class Crowded {
  static final int KB = 1024;

  static void makeGarbage() {
    byte[] c = new byte[5000 * KB];
  }

  public static void main(String[] args) {
    byte[] a = new byte[450 * KB];
    byte[] b = new byte[450 * KB];
    makeGarbage();
    makeGarbage();
    makeGarbage();
  }
}
