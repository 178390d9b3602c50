import java.lang.ref.WeakReference;

public class MissedMark {
  static Node far, near;

  public static void main(String[] a) {
    far = new Node(new Node(
        new Node(new Node(null))));
    near = new Node(null);
    awaitMarking();
    work(2);
    near.next = far.next.next.next;
    far.next.next.next = null;
    work(40);
    System.out.println("finished");
  }

  // Allocating lets marking advance.
  static void work(int count) {
    while (count-- > 0) new Object();
  }

  // Makes the nodes old, and waits
  // for a young collection, after
  // which marking starts.
  static void awaitMarking() {
    System.gc();
    var canary =
        new WeakReference<>(new Object());
    while (canary.get() != null) work(1);
  }
}

class Node {
  Node next;

  Node(Node next) { this.next = next; }
}
