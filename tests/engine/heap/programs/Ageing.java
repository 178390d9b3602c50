/** A cache whose entries are replaced at random, so that old regions slowly turn to garbage. */
public class Ageing {
    public static void main(String[] args) {
        int[][] cache = new int[6000][];
        int random = 1;
        for (int i = 0; i < 400_000; i++) {
            random = random * 1103515245 + 12345;
            int[] entry = new int[250];
            if (i < cache.length) cache[i] = entry;
            else if (i % 8 == 0) cache[(random >>> 8) % cache.length] = entry;
        }
    }
}
