public class Slots {
  public static void main(String[] args) {
    {
      byte[] block = new byte[64 << 20];
    }
    System.gc();
    int reuse = 0;
    System.gc();
  }
}
