public class Chain {
  static Node head;

  static void push(int value) {
    Node node = new Node(value);
    node.next = head;
    head = node;
  }

  public static void main(String[] args) {
    for (int i = 1; i < 999; i++) {
      push(i);
      if (i % 3 == 1) head.next = null;
    }
    System.out.println(
        "head = " + head.value);
  }
}

class Node {
  int value;
  Node next;

  Node(int value) {
    this.value = value;
  }
}
