public class Main {
    static int[] cells =
            "530070000600195000098000060800060003400803001700020006060000280000419005000080079".chars()
                    .map(c -> c - '0')
                    .toArray();

    static boolean solve(int at) {
        if (at == 81) return true;
        if (cells[at] != 0) return solve(at + 1);
        int used = 0;
        for (int i = 0; i < 9; i++)
            used |= 1 << cells[at / 9 * 9 + i] | 1 << cells[i * 9 + at % 9]
                    | 1 << cells[at / 27 * 27 + at % 9 / 3 * 3 + i / 3 * 9 + i % 3];
        for (int free = ~used & 0x3FE; free != 0; free &= free - 1) {
            cells[at] = Integer.numberOfTrailingZeros(free);
            if (solve(at + 1)) return true;
        }
        cells[at] = 0;
        return false;
    }

    public static void main(String[] args) {
        System.out.println(solve(0));
        for (int i = 0; i < 81; i++)
            System.out.print(cells[i] + (i % 9 == 8 ? "\n" : i % 3 == 2 ? " │ " : " "));
    }
}
