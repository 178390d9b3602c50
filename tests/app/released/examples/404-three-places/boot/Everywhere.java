public class Everywhere {
  public static String home() {
    return "boot path";
  }
}
