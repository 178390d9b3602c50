import java.util.*;

public class Cells {
    static int top = 1;
    int size = 2;

    static boolean less(int x, int y) {
        int[] scratch = {x, y};
        return scratch[0] < scratch[1];
    }

    public static void main(String[] args) {
        int[] a = {5, 4, 3, 2}, count = new int[26];
        int[][] d = new int[3][3];
        List<List<Integer>> rows = List.of(List.of(1), new ArrayList<>(List.of(2, 3, 4)));
        Cells cells = new Cells();
        String word = "abc";
        char c = 'b';
        for (int i = 0; i < 3; i++)
            count[i] = count[c - 'a'];
        for (int i = 1; i < 2; i++) {
            int j = 2;
            d[i][j] = less(a[top], a[cells.size - 1 + 1]) ? 0 : d[i - 1][j]; // grid
            rows.get(i).set(j, (int) word.charAt(j)); // list
            cells.size++; // field
        }
    }
}
