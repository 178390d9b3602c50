import java.lang.ref.SoftReference;

public class Cache {
  static final int MB = 1024 * 1024;

  static SoftReference<?> load() {
    var data = new byte[12 * MB];
    return new SoftReference<>(data);
  }

  public static void main(String[] args) {
    var first = load();
    System.gc();
    var second = load();
    System.out.println(first.get());
  }
}
