import java.io.File;
import java.net.*;

public class Host {
  static Object load(String version)
      throws Exception {
    var jar = new File(
        System.getProperty(version));
    URL[] path = {jar.toURI().toURL()};
    try (var loader = new URLClassLoader(
        version, path,
        Host.class.getClassLoader())) {
      return loader.loadClass("Plugin")
          .getConstructor().newInstance();
    }
  }

  public static void main(String[] args)
      throws Exception {
    Object plugin = load("v1");
    Object forgotten = plugin;
    plugin = load("v2");
    System.out.println(plugin);
    System.gc();
    String old = forgotten.toString();
    forgotten = null;
    System.gc();
    System.out.println(plugin);
  }
}
