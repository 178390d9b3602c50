import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a list, a tree, arrays and collections, for the layout tests to draw. */
public class Shapes {
    static Link head;
    static Tree root;
    static String name = "树 <b>&\n";

    static class Link {
        int value;
        Link next;
    }

    static class Tree {
        int key;
        Tree left, right;
    }

    static Tree insert(Tree tree, int key) {
        if (tree == null) {
            tree = new Tree();
            tree.key = key;
        } else if (key < tree.key) {
            tree.left = insert(tree.left, key);
        } else {
            tree.right = insert(tree.right, key);
        }
        return tree;
    }

    public static void main(String[] args) {
        int[] keys = {4, 2, 6, 1, 3, 5};
        for (int key : keys) {
            root = insert(root, key);
        }
        for (int i = 0; i < 6; i++) {
            Link link = new Link();
            link.next = head;
            head = link;
        }
        head.next.next = null;
        List<Link> links = new ArrayList<>(List.of(head, head.next));
        Map<String, Integer> lengths = new HashMap<>(Map.of("be", 2));
        int[][] grid = new int[2][3];
        grid[1][2] = links.size() + lengths.size();
    }
}
