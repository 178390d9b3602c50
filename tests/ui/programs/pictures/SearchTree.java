public class SearchTree {
  static class Node {
    int key;
    Node left, right;
    Node(int key) { this.key = key; }
  }

  static Node add(Node at, int key) {
    if (at == null)
      return new Node(key);
    if (key < at.key)
      at.left = add(at.left, key);
    else
      at.right = add(at.right, key);
    return at;
  }

  public static void main(String[] args) {
    int[] keys = {50, 30, 70, 20, 40, 60, 80, 35, 65, 90, 45};
    Node root = null;
    for (int i = 0; i < keys.length; i++)
      root = add(root, keys[i]);
  }
}
