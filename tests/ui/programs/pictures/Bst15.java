public class Bst15 {
  public static void main(String[] args) {
    Bst31.Node root = Bst31.balanced(15);
    System.out.println(root.key); // LOOK
  }
}
