public class Tamper extends ClassLoader {
  static final byte ILOAD_1 = 0x1B;
  static final byte IADD = 0x60;
  static final byte FADD = 0x62;

  public static void main(String[] args)
      throws Exception {
    byte[] bytes = Tamper.class
        .getResourceAsStream("Adder.class")
        .readAllBytes();
    int at = 1;
    while (bytes[at - 1] != ILOAD_1
        || bytes[at] != IADD) at++;
    bytes[at] = FADD;

    Tamper loader = new Tamper();
    loader.defineClass(
        "Adder", bytes, 0, bytes.length);
    try {
      Class.forName("Adder", true, loader);
    } catch (VerifyError error) {
      System.out.println("refused");
    }
  }
}

class Adder {
  static int add(int a, int b) {
    return a + b;
  }
}
