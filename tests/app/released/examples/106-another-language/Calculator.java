public class Calculator
    extends ClassLoader {
  static Class<?> load(String program)
      throws Exception {
    var bytes = Compiler.compile(program);
    return new Calculator().defineClass(
        null, bytes, 0, bytes.length);
  }

  public static void main(String[] args)
      throws Exception {
    Class<?> formula = load("3 4 + 5 *");
    System.gc(); // the compiler's scraps
    Object answer = formula
        .getMethod("value").invoke(null);
    System.out.println(answer);
  }
}
