public class Impostor {
  public static void main(String[] args)
      throws Exception {
    ClassLoader app =
        Impostor.class.getClassLoader();
    Class<?> found =
        app.loadClass("java.lang.Math");
    ClassLoader owner =
        found.getClassLoader();
    try {
      app.loadClass("java.mine.Tool");
    } catch (SecurityException e) {
      System.out.println(e.getMessage());
    }
  }
}
