import java.io.*;

public class Twins {
  public static void main(String[] args)
      throws Exception {
    Object ours = new Plugin();
    Object theirs = new ChildFirst()
        .loadClass("Plugin")
        .getConstructor().newInstance();
    boolean same = theirs instanceof Plugin;
    System.out.println(same);
  }
}

class ChildFirst extends ClassLoader {
  @Override
  public Class<?> loadClass(String name)
      throws ClassNotFoundException {
    if (!name.equals("Plugin"))
      return super.loadClass(name);
    byte[] bytes = read("Plugin.class");
    return defineClass(
        name, bytes, 0, bytes.length);
  }

  byte[] read(String file) {
    try {
      var in = getResourceAsStream(file);
      return in.readNBytes(in.available());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
