import java.util.*;

public class ManyClasses {
  static List<Class<?>> kept =
      new ArrayList<>();

  public static void main(String[] args)
      throws Exception {
    byte[] bytes = ManyClasses.class
        .getResourceAsStream("Sample.class")
        .readAllBytes();
    try {
      while (true) {
        kept.add(new Definer().load(bytes));
      }
    } catch (OutOfMemoryError error) {
      int classes = kept.size();
      String reason = error.getMessage();
      kept = null;
    }
  }
}

class Definer extends ClassLoader {
  Class<?> load(byte[] bytes) {
    return defineClass(
        null, bytes, 0, bytes.length);
  }
}

class Sample {}
