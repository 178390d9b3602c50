import java.lang.ref.SoftReference;
import java.util.*;

public class Cache {
  public static void main(String[] args) {
    List<SoftReference<byte[]>> cache = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      cache.add(new SoftReference<>(new byte[4 << 20]));
    }
    for (SoftReference<byte[]> entry : cache) {
      System.out.println(entry.get() == null ? "gone" : "kept");
    }
  }
}
