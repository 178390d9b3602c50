import java.util.*;

/** Keeps all that it makes until the heap is full, as a loop that lacks its exit does. */
public class Endless {
    static class Node {
        Node next;
        int value;
    }

    static void nodes() {
        for (Node head = null; ; ) {
            Node node = new Node();
            node.next = head;
            head = node;
        }
    }

    public static void main(String[] args) {
        List<Object> kept = new ArrayList<>();
        Map<Integer, String> names = new HashMap<>();
        for (int i = 0; ; i++) {
            switch (args[0]) {
                case "objects" -> kept.add(new Object());
                case "arrays" -> kept.add(new byte[1 << 20]);
                case "entries" -> names.put(i, "name " + i);
                default -> nodes();
            }
        }
    }
}
