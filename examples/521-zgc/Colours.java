public class Colours {
  static Node list;

  public static void main(String[] a) {
    for (int i = 0; i < 5; i++) {
      list = new Node(list);
      litter();
      litter();
    }
    for (int i = 0; i < 99; i++) {
      litter();
      walk();
    }
  }

  static byte[] litter() {
    return new byte[184];
  }

  // Each n.next passes the barrier.
  static void walk() {
    Node n = list;
    while (n != null)
      n = n.next;
  }
}

class Node {
  Node next;

  Node(Node next) { this.next = next; }
}
