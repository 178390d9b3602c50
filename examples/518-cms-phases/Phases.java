public class Phases {
  static Node far, near, lost;

  public static void main(String[] a) {
    far = chain(4);
    near = chain(2);
    lost = chain(1);
    System.gc(); // now they are old
    lost = null;
    startCycle();
    work(2);
    Node last = far.next.next;
    near.next = last.next;
    last.next = null;
    work(100);
  }

  // Born old, which makes CMS check
  // how full the old space is.
  static void startCycle() {
    new Large();
  }

  static void work(int rounds) {
    while (rounds > 0) rounds--;
  }

  static Node chain(int length) {
    Node node = new Node();
    if (length > 1)
      node.next = chain(length - 1);
    return node;
  }
}

class Node {
  Node next;
}

class Large {
  long value;
}
