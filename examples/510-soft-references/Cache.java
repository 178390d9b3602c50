import java.lang.ref.SoftReference;
import java.util.*;

public class Cache {
  public static void main(String[] args) {
    List<SoftReference<byte[]>> cache = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      cache.add(new SoftReference<>(new byte[4 << 20]));
    }
    for (SoftReference<byte[]> entry : cache) {
      boolean gone = entry.get() == null;
      System.out.println(gone ? "gone" : "kept");
    }
  }
}
