public class Links {
  public static void main(String[] a) {
    Node first = new Node();
    Node second = new Node();
    first.right = second;
    Node[] table = new Node[100];
    System.out.println("done");
  }
}

class Node {
  Node left, middle, right;
}
