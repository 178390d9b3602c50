public class Plugin {
  public String toString() {
    return "version 1";
  }
}
