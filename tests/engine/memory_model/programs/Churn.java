/** The two accesses of a race lie many collections, and much dead shadow memory, apart. */
public class Churn {
    static class Node {
        int value;
        Node next;
    }

    public static void main(String[] args) throws Exception {
        Node kept = new Node();
        Thread writer = new Thread(() -> kept.value = 1);
        writer.start();
        Thread.sleep(50);
        Node list = null;
        for (int i = 0; i < 120_000; i++) {
            Node node = new Node();
            node.next = i % 3000 == 0 ? null : list;
            list = node;
        }
        int seen = kept.value;
    }
}
