public class Shop {
  static final int KB = 1024;

  public static void main(String[] args) {
    byte[] settings = new byte[256 * KB];
    byte[] catalogue = new byte[3072 * KB];
    for (int i = 0; i < 6; i++) {
      serve();
    }
    catalogue = null;
    System.gc();
  }

  static void serve() {
    byte[] request = new byte[1024 * KB];
  }
}
