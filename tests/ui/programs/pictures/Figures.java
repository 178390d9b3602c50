import java.util.*;

/** Each method builds one kind of figure, and its last line is where it is looked at. */
public class Figures {
    static void grid() {
        int[][] table = new int[10][12];
        for (int i = 0; i < 120; i++) table[i / 12][i % 12] = 100 + i;
    }

    static void numbers() {
        int[] numbers = new int[120];
        for (int i = 0; i < 120; i++) numbers[i] = 800 + i;
    }

    static class Tower {
        int key;
        Tower[] next = new Tower[8];
    }

    static void skipList() {
        Tower head = new Tower();
        for (int key = 8; key > 0; key--) {
            Tower tower = new Tower();
            tower.key = 10 * key;
            for (int level = 0; level <= Integer.numberOfTrailingZeros(key); level++) {
                tower.next[level] = head.next[level];
                head.next[level] = tower;
            }
        }
    }

    static void forest() {
        int[] parent = {0, 0, 0, 2, 4, 4, 5};
    }

    static void adjacency() {
        List<List<Integer>> lists = List.of(List.of(1, 2), List.of(0, 2), List.of(0, 1, 3), List.of(2));
    }

    enum Side { WHITE, BLACK }

    abstract static class Piece {
        Side side;
        int moves;
    }

    static class Knight extends Piece {}

    static class Pawn extends Piece {}

    static void board() {
        Piece[][] board = new Piece[8][8];
        (board[0][1] = new Knight()).side = Side.BLACK;
        (board[6][4] = new Pawn()).side = Side.WHITE;
    }

    static void realFields() {
        Map<String, Integer> map = new HashMap<>(4);
        for (String word : List.of("ant", "bee", "cat", "dog")) map.put(word, word.length());
    }

    static void million() {
        int[] many = new int[1_000_000];
        many[765_432] = 4242;
    }

    public static void main(String[] args) {
        grid();
        numbers();
        skipList();
        forest();
        adjacency();
        board();
        realFields();
        million();
    }
}
