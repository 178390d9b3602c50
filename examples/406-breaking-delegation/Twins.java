import java.io.*;

public class Twins {
  public static void main(String[] args) throws Exception {
    Object ours = new Plugin();
    Class<?> twin = new ChildFirst().loadClass("Plugin");
    Object theirs = twin.getConstructor().newInstance();
    boolean same = theirs instanceof Plugin;
    System.out.println(same);
  }
}

class ChildFirst extends ClassLoader {
  @Override
  public Class<?> loadClass(String name)
      throws ClassNotFoundException {
    if (!name.equals("Plugin")) return super.loadClass(name);
    try (var in = getResourceAsStream("Plugin.class")) {
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException problem) {
      throw new ClassNotFoundException(name, problem);
    }
  }
}
