/** Dynamic programming over characters. */
public class Distance {
    static int editDistance(String from, String to) {
        int[] previous = new int[to.length() + 1], current = new int[to.length() + 1];
        for (int j = 0; j <= to.length(); j++) previous[j] = j;
        for (int i = 1; i <= from.length(); i++) {
            current[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int change = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
                current[j] = Math.min(Math.min(current[j - 1], previous[j]) + 1, previous[j - 1] + change);
            }
            int[] held = previous;
            previous = current;
            current = held;
        }
        return previous[to.length()];
    }

    static long work(int round) {
        return editDistance(("kitten" + round % 10).repeat(70), "sitting".repeat(70));
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
