import java.util.*;

public class Filling {
  public static void main(String[] args) throws Exception {
    List<byte[]> kept = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      Thread.sleep(50);
      kept.add(new byte[64 * 1024]);
    }
    System.gc();
  }
}
