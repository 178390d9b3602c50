public class Cycle {
  Cycle partner;

  public static void main(String[] args) {
    Cycle a = new Cycle();
    Cycle b = new Cycle();
    a.partner = b;
    b.partner = a;
    a = null;
    b = null;
    System.gc();
  }
}
