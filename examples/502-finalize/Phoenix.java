public class Phoenix {
  static volatile Phoenix saved;

  @Override
  @SuppressWarnings({"deprecation", "removal"})
  protected void finalize() {
    saved = this;
  }

  static void dropAndCollect() throws Exception {
    saved = null;
    System.gc();
    Thread.sleep(500);
  }

  public static void main(String[] args) throws Exception {
    saved = new Phoenix();
    dropAndCollect();
    System.out.println(saved != null);
    dropAndCollect();
    System.out.println(saved != null);
  }
}
