public class Sweep {
  static Node first;

  public static void main(String[] args) {
    first = new Node('A');
    new Node('B');
    first.next = new Node('C');
    new Node('D');
    first.next.next = new Node('E');
    System.gc();
    Node fresh = new Node('F');
  }
}

class Node {
  char name;
  Node next;

  Node(char name) {
    this.name = name;
  }
}
