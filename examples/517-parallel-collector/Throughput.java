public class Throughput {
    static class Node {
        Node left, right;
    }

    static int length;

    static Node tree(int depth) {
        Node node = new Node();
        if (depth > 1) {
            node.left = tree(depth - 1);
            node.right = tree(depth - 1);
        }
        return node;
    }

    public static void main(String[] args) {
        Node root = tree(6);
        for (int i = 0; i < 4000; i++) {
            tree(3);
        }
        Node list = null;
        for (length = 0; length < 180_000; length++) {
            Node node = new Node();
            node.left = list;
            list = node;
        }
        System.out.println("done");
    }
}
