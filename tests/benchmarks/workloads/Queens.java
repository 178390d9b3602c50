/** Backtracking, with branches that are hard to predict. */
public class Queens {
    final int size = 10;
    final boolean[] columns = new boolean[size], rising = new boolean[2 * size], falling = new boolean[2 * size];

    int place(int row) {
        if (row == size) return 1;
        int solutions = 0;
        for (int column = 0; column < size; column++) {
            if (columns[column] || rising[row + column] || falling[row - column + size]) continue;
            columns[column] = rising[row + column] = falling[row - column + size] = true;
            solutions += place(row + 1);
            columns[column] = rising[row + column] = falling[row - column + size] = false;
        }
        return solutions;
    }

    static long work(int round) {
        long total = round;
        for (int i = 0; i < 8; i++) total += new Queens().place(0);
        return total;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
