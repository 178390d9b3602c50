import java.util.*;

/** Building, splitting, comparing and concatenating strings. */
public class Words {
    static long work(int round) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 25_000; i++) text.append((char) ('a' + i % 26)).append((i + round) * 7919 % 1000).append(' ');
        Set<String> distinct = new HashSet<>();
        long total = 0;
        for (String word : text.toString().split(" ")) {
            String label = word.toUpperCase(Locale.ROOT) + ":" + word.length();
            if (distinct.add(label)) total += label.indexOf(':') + Integer.parseInt(word.substring(1));
        }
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
