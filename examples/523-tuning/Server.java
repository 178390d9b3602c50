public class Server {
  record Product(int id, Product next) {}

  static Product catalogue;
  static byte[][] sessions = new byte[2000][];

  public static void main(String[] args) {
    for (int i = 0; i < 100_000; i++) {
      catalogue = new Product(i, catalogue);
    }
    // A session lasts for 2,000 requests.
    for (int i = 0; i < 300_000; i++) {
      sessions[i % sessions.length] = new byte[400];
    }
    System.out.println("done");
  }
}
