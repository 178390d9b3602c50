public class Recursion {
  static int depth;

  static void dive() {
    depth++;
    dive();
  }

  public static void main(String[] args) {
    try {
      dive();
    } catch (StackOverflowError error) {
      System.out.println(depth);
    }
  }
}
