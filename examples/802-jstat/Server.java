import java.util.ArrayDeque;

public class Server {
  static ArrayDeque<byte[]> sessions =
      new ArrayDeque<>();

  static void serve(int number) {
    byte[] page = new byte[64 * 1024];
    if (number % 16 == 0)
      sessions.add(page);
  }

  public static void main(String[] args) {
    for (int i = 1; i <= 700; i++)
      serve(i);
    sessions.clear();
    System.gc();
    System.out.println("done");
  }
}
