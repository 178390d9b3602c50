import java.util.*;

/** The library's maps, lists and queues, with boxing. */
public class Maps {
    static long work(int round) {
        Map<Integer, List<Integer>> groups = new HashMap<>();
        TreeMap<Integer, Integer> ordered = new TreeMap<>();
        PriorityQueue<Integer> queue = new PriorityQueue<>();
        Random random = new Random(round);
        for (int i = 0; i < 25_000; i++) {
            int value = random.nextInt(100_000);
            groups.computeIfAbsent(value % 997, key -> new ArrayList<>()).add(value);
            ordered.merge(value % 5000, 1, Integer::sum);
            queue.add(value);
        }
        long total = ordered.firstEntry().getValue();
        for (List<Integer> group : groups.values()) total += Collections.max(group);
        while (!queue.isEmpty()) total = total * 3 + queue.poll();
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
