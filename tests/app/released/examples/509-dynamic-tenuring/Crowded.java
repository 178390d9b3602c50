public class Crowded {
  static final int KB = 1024;

  static void makeGarbage() {
    byte[] c = new byte[4000 * KB];
  }

  public static void main(String[] args) {
    byte[] a = new byte[800 * KB];
    byte[] b = new byte[800 * KB];
    makeGarbage();
    makeGarbage();
    makeGarbage();
  }
}
