/** Keeps as many megabytes of nodes as it is told, and replaces them chain by chain. */
public class Lasting {
    record Node(Node next, long value) {}

    static Node chain(int length) {
        Node head = null;
        for (int i = 0; i < length; i++) head = new Node(head, i);
        return head;
    }

    public static void main(String[] args) {
        // With references of 8 bytes, a node takes 32.
        Node[][] shelves = new Node[Integer.parseInt(args[0])][256];
        long total = 0;
        for (int round = 0; round < 5; round++)
            for (Node[] shelf : shelves)
                for (int i = 0; i < shelf.length; i++) {
                    if (round == 0 || (i + round) % 2 == 0) shelf[i] = chain(128);
                    total += shelf[i].value() + chain(64).value();
                }
        System.out.println(total);
    }
}
