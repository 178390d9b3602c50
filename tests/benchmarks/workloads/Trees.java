/** Allocation: short-lived trees beside one that stays. */
public class Trees {
    record Tree(Tree left, Tree right) {
        static Tree grow(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(grow(depth - 1), grow(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    static long work(int round) {
        Tree lasting = Tree.grow(15);
        long total = round;
        for (int i = 0; i < 300; i++) total += Tree.grow(10).size();
        return total + lasting.size();
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
