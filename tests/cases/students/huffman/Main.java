import java.util.*;

public class Main {
    record Tree(char letter, int weight, Tree left, Tree right) implements Comparable<Tree> {
        public int compareTo(Tree o) {
            return weight != o.weight ? weight - o.weight : letter - o.letter;
        }
        void codes(String prefix, Map<Character, String> out) {
            if (left == null)
                out.put(letter, prefix);
            else {
                left.codes(prefix + 0, out);
                right.codes(prefix + 1, out);
            }
        }
    }

    public static void main(String[] args) {
        String text = "she sells sea shells";
        Map<Character, Integer> counts = new TreeMap<>();
        for (char c : text.toCharArray()) counts.merge(c, 1, Integer::sum);
        PriorityQueue<Tree> forest = new PriorityQueue<>();
        counts.forEach((c, n) -> forest.add(new Tree(c, n, null, null)));
        while (forest.size() > 1) {
            Tree a = forest.poll(), b = forest.poll();
            forest.add(new Tree(a.letter, a.weight + b.weight, a, b));
        }
        Map<Character, String> codes = new LinkedHashMap<>();
        forest.peek().codes("", codes);
        BitSet bits = new BitSet();
        int at = 0;
        for (char c : text.toCharArray())
            for (char bit : codes.get(c).toCharArray()) bits.set(at++, bit == '1');
        System.out.println(codes + "\n" + Base64.getEncoder().encodeToString(bits.toByteArray()) + "\n"
                + forest.peek().left().left());
    }
}
