public class Tamper extends ClassLoader {
  public static void main(String[] args) throws Exception {
    byte[] bytes = Tamper.class
        .getResourceAsStream("Adder.class").readAllBytes();
    int at = 0;
    while (bytes[at] != 0x1B || bytes[at + 1] != 0x60) at++;
    bytes[at + 1] = 0x62; // iadd becomes fadd

    Tamper loader = new Tamper();
    loader.defineClass("Adder", bytes, 0, bytes.length);
    try {
      Class.forName("Adder", true, loader);
    } catch (VerifyError error) {
      System.out.println(error.getMessage());
    }
  }
}

class Adder {
  static int add(int a, int b) {
    return a + b;
  }
}
