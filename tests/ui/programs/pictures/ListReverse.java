public class ListReverse {
  static class Cell { int n; Cell next; Cell(int n, Cell next) { this.n = n; this.next = next; } }
  static Cell flip(Cell head) {
    Cell done = null, here = head;
    while (here != null) {
      Cell rest = here.next;
      here.next = done;
      done = here; // LOOK
      here = rest;
    }
    return done;
  }
  public static void main(String[] args) {
    Cell head = null;
    for (int i = 8; i >= 1; i--) head = new Cell(i, head);
    System.out.println(flip(head).n);
  }
}
