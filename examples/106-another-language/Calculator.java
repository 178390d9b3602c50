public class Calculator extends ClassLoader {
  public static void main(String[] args) throws Exception {
    String program = "3 4 + 5 *";
    byte[] bytes = Compiler.compile(program);
    Class<?> formula = new Calculator()
        .defineClass(null, bytes, 0, bytes.length);
    Object answer = formula.getMethod("value").invoke(null);
    System.out.println(program + " = " + answer);
  }
}
