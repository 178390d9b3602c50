public class Throughput {
    static class Node {
        Node left, right;
    }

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
        for (int i = 0; i < 400; i++) {
            tree(8);
        }
        Node list = null;
        for (int i = 0; i < 200_000; i++) {
            Node node = new Node();
            node.left = list;
            list = node;
        }
        System.out.println("done");
    }
}
