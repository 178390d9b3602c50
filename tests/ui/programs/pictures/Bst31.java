public class Bst31 {
  static class Node { int key; Node left, right; Node(int key) { this.key = key; } }
  static Node add(Node at, int key) {
    if (at == null) return new Node(key);
    if (key < at.key) at.left = add(at.left, key); else at.right = add(at.right, key);
    return at;
  }
  static Node balanced(int size) {
    Node root = null;
    for (int gap = (size + 1) / 2; gap >= 1; gap /= 2)
      for (int key = gap; key <= size; key += 2 * gap) root = add(root, key);
    return root;
  }
  public static void main(String[] args) {
    Node root = balanced(31);
    System.out.println(root.key); // LOOK
  }
}
