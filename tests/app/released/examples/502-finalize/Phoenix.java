public class Phoenix {
  static volatile Phoenix saved;

  @SuppressWarnings({
      "deprecation", "removal"})
  protected void finalize() {
    saved = this;
  }

  static void drop() throws Exception {
    saved = null;
    System.gc();
    Thread.sleep(500);
  }

  public static void main(String[] args)
      throws Exception {
    saved = new Phoenix();
    drop();
    System.out.println(saved != null);
    drop();
    System.out.println(saved != null);
  }
}
