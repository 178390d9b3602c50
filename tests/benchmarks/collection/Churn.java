import java.util.HashMap;
import java.util.Map;

/** Allocates heavily: short-lived trees, a cache that turns over, and one tree that stays. */
public class Churn {
    record Tree(Tree left, Tree right) {
        static Tree of(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    public static void main(String[] args) {
        Tree lasting = Tree.of(17);
        Map<Integer, String> cache = new HashMap<>();
        long total = 0;
        for (int round = 0; round < 400; round++) {
            total += Tree.of(10 + round % 7).size();
            for (int i = 0; i < 2000; i++) {
                int key = (round * 2000 + i) * 7919 & 0x7fff;
                cache.put(key, "value " + key + " of round " + round);
            }
        }
        System.out.println("sum " + (total + lasting.size() + cache.size()));
    }
}
