public class Tamper extends ClassLoader {
  static final byte IADD = 96, FADD = 98;

  public static void main(String[] args)
      throws Exception {
    byte[] bytes = read("Adder.class");
    int at = 0;
    while (bytes[at] != IADD) at++;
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

  static byte[] read(String file)
      throws Exception {
    var in = Tamper.class
        .getResourceAsStream(file);
    return in.readNBytes(in.available());
  }
}

class Adder {
  static int add(int a, int b) {
    return a + b;
  }
}
