/** Keeps a tree through many collections, and then counts the threads that it can see. */
public class Counting {
    record Node(Node left, Node right) {}

    static Object last;

    static Node tree(int depth) {
        return depth == 0 ? null : new Node(tree(depth - 1), tree(depth - 1));
    }

    public static void main(String[] args) {
        Node root = tree(10);
        for (int i = 0; i < 100_000; i++) {
            last = new int[12];
        }
        ThreadGroup all = Thread.currentThread().getThreadGroup().getParent();
        System.out.println(all.activeCount() + " " + (root.left() != root.right()));
    }
}
