public class Failures {
  public static void main(String[] a) {
    byte[][] small = new byte[23][];
    for (int i = 0; i < 23; i++)
      small[i] = new byte[2032];
    System.gc(); // now they are old
    for (int i = 1; i < 23; i += 2)
      small[i] = null;
    makeGarbage(1500);

    byte[] wide = new byte[5000];
    makeGarbage(1000);

    byte[] large = new byte[12000];
    large = null;
    large = new byte[12000];
    System.out.println("finished");
  }

  static void makeGarbage(int count) {
    while (count-- > 0) {
      byte[] waste = new byte[32];
    }
  }
}
