import java.lang.ref.WeakReference;

/** Prints something that one flag changes. The argument says what. */
public class Effects {
  public static class Guest {}

  record Node(Node next) {}

  static Node kept;
  static Object dropped;

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "boxes" -> System.out.println(Integer.valueOf(1000) == Integer.valueOf(1000));
      case "trace" -> System.out.println(depthOfTrace(1500));
      case "unload" -> {
        WeakReference<Class<?>> guest = loadGuest();
        System.gc();
        System.out.println(guest.get() == null ? "unloaded" : "kept");
      }
      case "exhaust" -> {
        try {
          dropped = new byte[64 << 20];
        } catch (OutOfMemoryError e) {
          System.out.println("caught");
        }
      }
      case "thrash" -> thrash();
      default -> {
        int sum = 0;
        for (int i = 0; i < 100_000; i++) sum = mix(sum, i);
        System.out.println(sum);
      }
    }
  }

  static int depthOfTrace(int calls) {
    return calls > 0 ? depthOfTrace(calls - 1) : new Error().getStackTrace().length;
  }

  static WeakReference<Class<?>> loadGuest() throws Exception {
    byte[] bytes = Effects.class.getResourceAsStream("Effects$Guest.class").readAllBytes();
    class Loader extends ClassLoader {
      Class<?> define() {
        return defineClass(null, bytes, 0, bytes.length);
      }
    }
    return new WeakReference<>(new Loader().define());
  }

  /** Half of what it makes is garbage, so each full collection frees half as much as the last. */
  static void thrash() {
    try {
      while (true) {
        kept = new Node(kept);
        dropped = new Node(null);
      }
    } catch (OutOfMemoryError e) {
      kept = null;
      System.out.println(e.getMessage());
    }
  }

  static int mix(int a, int b) {
    a = a * 31 + b;
    a = a * 37 + b;
    a = a * 41 + b;
    a = a * 43 + b;
    a = a * 47 + b;
    return a * 53 + b + 1;
  }
}
