public class Ageing {
  static final int KB = 1024;

  static void makeGarbage() {
    byte[] b = new byte[5000 * KB];
  }

  public static void main(String[] args) {
    byte[] kept = new byte[480 * KB];
    makeGarbage();
    makeGarbage();
    makeGarbage();
  }
}
