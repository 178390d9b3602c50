public class Pool {
  public static void main(String[] args) {
    String first = "tea";
    String second = "tea";
    String copy = new String(first);
    boolean copyPooled =
        copy.intern() == copy;

    String built = first.concat("pot");
    boolean builtPooled =
        built.intern() == built;
    String literal = "teapot";
    System.out.println(literal == built);
  }
}
