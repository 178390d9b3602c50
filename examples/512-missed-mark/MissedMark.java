import java.lang.ref.WeakReference;

public class MissedMark {
    static Node far, near;

    public static void main(String[] args) {
        far = new Node(new Node(new Node(new Node(null))));
        near = new Node(null);
        System.gc();                        // now all five are old
        awaitMarking();
        work(2);                            // marking scans near
        near.next = far.next.next.next;     // black points at white
        far.next.next.next = null;          // the grey path is cut
        work(40);                           // marking finishes
        System.out.println(near.next != null);
    }

    // Marking advances whenever the program allocates.
    static void work(int objects) {
        for (int i = 0; i < objects; i++) new Object();
    }

    // It starts right after the next young collection.
    static void awaitMarking() {
        var canary = new WeakReference<>(new Object());
        while (canary.get() != null) new Object();
    }
}

class Node {
    Node next;

    Node(Node next) { this.next = next; }
}
