import java.util.ArrayList;

public class Filling {
  public static void main(String[] args)
      throws Exception {
    var kept = new ArrayList<byte[]>();
    for (int i = 0; i < 1000; i++) {
      Thread.sleep(50);
      kept.add(new byte[64 * 1024]);
    }
    System.gc();
  }
}
