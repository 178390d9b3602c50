/** The constructor starts a thread before it has set the field. */
class EscapingThis {
  private String name;

  EscapingThis(String name) {
    new Thread(() -> System.out.println(this.name.length())).start();
    this.name = name;
  }

  public static void main(String[] args) {
    new EscapingThis("early");
  }
}
