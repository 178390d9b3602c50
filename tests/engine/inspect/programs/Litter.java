import java.util.*;

public class Litter {
    static class Node { Node next; }
    static Object kept;

    static void drop(int length) {
        kept = new byte[length];
        kept = null;
    }

    public static void main(String[] args) {
        new Scanner("1 2 3").nextInt();
        for (int i = 0; i < 20000; i++)
            drop(i % 7);
        kept = new int[2][3];
        kept = null; // arrays
        Node head = null; // dropped
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            Node node = new Node();
            node.next = head;
            head = node;
        }
        return; // chain
    }
}
