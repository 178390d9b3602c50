public class Header {
  static class Cat {}

  static byte[] litter;

  static void fillEden() {
    for (int i = 0; i < 150; i++)
      litter = new byte[100];
  }

  public static void main(String[] args) {
    Cat cat = new Cat();
    int before = cat.hashCode();
    fillEden();
    fillEden();
    fillEden();
    int after = cat.hashCode();
    boolean same = before == after;
    System.out.println(same);
  }
}
