/** Threads that compute and store references while another fills the heap. */
public class Safepoints {
    static final class Node {
        Node next;
        long value;
    }

    static volatile boolean done;

    /** Its loop is one long stretch without a poll. */
    static long stir(Node[] nodes) {
        long x = 1, turns = 0;
        for (int i = 0; !done; i = (i + 1) % nodes.length) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
            Node node = nodes[i];
            node.value += x / (i + 1);
            nodes[i] = node.next;
            nodes[i].next = node;
            turns++;
        }
        return turns;
    }

    public static void main(String[] args) throws Exception {
        long[] turns = new long[2];
        Thread[] threads = new Thread[turns.length];
        for (int t = 0; t < threads.length; t++) {
            Node[] nodes = new Node[4];
            for (int i = 0; i < nodes.length; i++) {
                nodes[i] = new Node();
                nodes[i].next = new Node();
            }
            int index = t;
            threads[t] = new Thread(() -> turns[index] = stir(nodes), "stirrer-" + t);
            threads[t].start();
        }
        Node[] kept = new Node[16];
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            kept[i % kept.length] = new Node();
        }
        done = true;
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(turns[0] + " " + turns[1] + " " + System.nanoTime());
    }
}
