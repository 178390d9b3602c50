public class Ageing {
  static final int KB = 1024;

  static void makeGarbage() {
    byte[] b = new byte[4000 * KB];
  }

  public static void main(String[] args) {
    byte[] kept = new byte[1000 * KB];
    makeGarbage();
    makeGarbage();
    makeGarbage();
  }
}
