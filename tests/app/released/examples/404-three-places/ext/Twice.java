public class Twice {
  public static String home() {
    return "extension";
  }
}
