public class Ageing {
  static final int KB = 1024;

  static void makeGarbage() {
    byte[] garbage = new byte[5000 * KB];
  }

  public static void main(String[] args) {
    byte[] kept = new byte[256 * KB];
    makeGarbage();
    makeGarbage();
    makeGarbage();
  }
}
