public class Everywhere {
  public static String home() {
    return "class path";
  }
}
