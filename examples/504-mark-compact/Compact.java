public class Compact {
  static Node first;

  public static void main(String[] args) {
    first = new Node(1);
    new Node(2);
    first.next = new Node(3);
    new Node(4);
    first.next.next = new Node(5);
    System.gc();
    Node fresh = new Node(6);
  }
}

class Node {
  int value;
  Node next;

  Node(int value) {
    this.value = value;
  }
}
