/** Plays java.sql.DriverManager: it lies
 *  above the class that it has to load. */
public class Drivers {
  public static Class<?> find(String name)
      throws ClassNotFoundException {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      Thread me = Thread.currentThread();
      ClassLoader context =
          me.getContextClassLoader();
      return context.loadClass(name);
    }
  }
}
