import java.util.Arrays;

public class Main {
    static char[][] board = new char[3][3];

    static boolean wins(char p) {
        for (int i = 0; i < 3; i++)
            if (board[i][0] == p && board[i][1] == p && board[i][2] == p
                    || board[0][i] == p && board[1][i] == p && board[2][i] == p)
                return true;
        return board[1][1] == p
                && (board[0][0] == p && board[2][2] == p || board[0][2] == p && board[2][0] == p);
    }

    static int[] best(char p) {
        char other = p == 'X' ? 'O' : 'X';
        if (wins(other)) return new int[] {-1, -1};
        int[] best = {-2, -1};
        for (int i = 0; i < 9; i++) {
            if (board[i / 3][i % 3] != '.') continue;
            board[i / 3][i % 3] = p;
            int score = -best(other)[0];
            board[i / 3][i % 3] = '.';
            if (score > best[0]) best = new int[] {score, i};
        }
        return best[1] < 0 ? new int[] {0, -1} : best;
    }

    public static void main(String[] args) {
        for (char[] row : board) Arrays.fill(row, '.');
        board[0][1] = 'X';
        for (int turn = 1; turn < 9; turn++) {
            char p = "XO".charAt(turn % 2);
            int move = best(p)[1];
            board[move / 3][move % 3] = p;
        }
        System.out.println(Arrays.deepToString(board));
    }
}
