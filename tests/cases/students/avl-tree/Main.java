import java.util.*;

public class Main {
    static class Node {
        int key, height = 1;
        Node left, right;

        Node(int key) { this.key = key; }
    }

    static int height(Node n) { return n == null ? 0 : n.height; }

    static Node update(Node n) {
        n.height = 1 + Math.max(height(n.left), height(n.right));
        return n;
    }

    static Node rotateRight(Node n) {
        Node l = n.left;
        n.left = l.right;
        l.right = update(n);
        return update(l);
    }

    static Node rotateLeft(Node n) {
        Node r = n.right;
        n.right = r.left;
        r.left = update(n);
        return update(r);
    }

    static Node insert(Node n, int key) {
        if (n == null) return new Node(key);
        if (key < n.key)
            n.left = insert(n.left, key);
        else if (key > n.key)
            n.right = insert(n.right, key);
        int balance = height(n.left) - height(n.right);
        if (balance > 1) {
            if (key > n.left.key) n.left = rotateLeft(n.left);
            return rotateRight(n);
        }
        if (balance < -1) {
            if (key < n.right.key) n.right = rotateRight(n.right);
            return rotateLeft(n);
        }
        return update(n);
    }

    public static void main(String[] args) {
        Random random = new Random(42);
        Node root = null;
        for (int i = 0; i < 20000; i++) root = insert(root, random.nextInt(100000));
        System.out.println("height " + root.height);
        Queue<Node> queue = new LinkedList<>(List.of(root));
        for (int i = 0; i < 15; i++) {
            Node n = queue.poll();
            System.out.printf("%6d", n.key);
            queue.offer(n.left);
            queue.offer(n.right);
        }
        System.out.println();
    }
}
