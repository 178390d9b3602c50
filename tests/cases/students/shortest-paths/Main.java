import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        List<List<int[]>> edges = new ArrayList<>();
        for (int i = 0; i < n; i++) edges.add(new ArrayList<>());
        while (in.nextToken() != StreamTokenizer.TT_EOF) {
            int from = (int) in.nval;
            in.nextToken();
            int to = (int) in.nval;
            in.nextToken();
            edges.get(from).add(new int[] {to, (int) in.nval});
        }
        long[] distance = new long[n];
        Arrays.fill(distance, Long.MAX_VALUE);
        PriorityQueue<long[]> queue = new PriorityQueue<>(Comparator.comparingLong(e -> e[1]));
        queue.add(new long[] {0, 0});
        while (!queue.isEmpty()) {
            long[] top = queue.poll();
            if (top[1] >= distance[(int) top[0]]) continue;
            distance[(int) top[0]] = top[1];
            for (int[] e : edges.get((int) top[0])) queue.add(new long[] {e[0], top[1] + e[1]});
        }
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
            out.println(Arrays.toString(distance));
        }
    }
}
