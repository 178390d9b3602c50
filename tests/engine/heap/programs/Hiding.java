/**
 * Threads move old nodes from list to list while marking runs, so that a white node is again and
 * again left behind a black one. Some nodes are replaced, which makes old garbage, and some large
 * arrays pass by. The sums do not depend on the schedule.
 */
public class Hiding extends Thread {
    static final class Node {
        Node next;
        final int value;

        Node(int value) {
            this.value = value;
        }
    }

    final Node[] lists = new Node[64];
    final Object[] recent = new Object[256];
    final int rounds;
    int random;

    Hiding(int seed, int rounds) {
        this.random = seed;
        this.rounds = rounds;
        for (int i = 0; i < 2000; i++) push(next(lists.length), new Node(i));
    }

    int next(int bound) {
        random = random * 1103515245 + 12345;
        return (random >>> 8) % bound;
    }

    void push(int list, Node node) {
        node.next = lists[list];
        lists[list] = node;
    }

    /** Takes a node from behind the head, and puts it behind another head. */
    void move(boolean replace) {
        Node from = lists[next(lists.length)], to = lists[next(lists.length)];
        if (from == null || to == null || from.next == null) return;
        Node node = from.next;
        from.next = node.next;
        if (replace) node = new Node(node.value);
        node.next = to.next;
        to.next = node;
    }

    @Override
    public void run() {
        for (int i = 0; i < rounds; i++) {
            move(i % 16 == 0);
            if (i % 4 == 0) recent[next(recent.length)] = new int[i % 4096 == 0 ? 9000 : next(40)];
        }
    }

    long sum() {
        long sum = 0;
        for (Node list : lists)
            for (Node node = list; node != null; node = node.next) sum = sum * 31 + node.value;
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        int rounds = Integer.parseInt(args[0]);
        Hiding[] threads = {new Hiding(1, rounds), new Hiding(2, rounds)};
        for (Hiding thread : threads) thread.start();
        for (Hiding thread : threads) thread.join();
        for (Hiding thread : threads) System.out.println("sum " + thread.sum());
    }
}
