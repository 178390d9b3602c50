public class Places {
  public static void main(String[] args) {
    String first = Everywhere.home();
    String second = Twice.home();
    System.out.println(first);
    System.out.println(second);
  }
}
