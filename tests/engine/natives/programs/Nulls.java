import java.util.*;

public class Nulls {
    static Nulls root = new Nulls();
    static int[][] grid = new int[3][];
    Nulls next;
    long count;
    double[] weights;

    static Nulls none(String a, Object[] b, StringBuilder c, long d) {
        return null;
    }

    void parameters(long wide, Nulls first, Nulls second) {
        Probe.run("captured", () -> first.count++);
        second.count = wide;
    }

    static void reassigned(String text) {
        text = null;
        text.length();
    }

    static int either(boolean which, int[] a, int[] b) {
        return (which ? a : b).length;
    }

    static void looping(List<String> words) {
        for (String word : words)
            switch (word) {
                case "a" -> System.out.println(word);
                default -> {}
            }
    }

    public static void main(String[] args) {
        Nulls ring = new Nulls();
        ring.next = new Nulls();
        ring.next.next = ring;
        Probe.run("field", () -> root.next.next = null);
        Probe.run("wide store", () -> root.weights[0] = 1);
        Probe.run("compound", () -> root.weights[0] += 1);
        Probe.run("far", () -> ring.next.next.next.next.next.next.weights.clone());
        Probe.run("index", () -> grid[args.length][0]++);
        Probe.run("computed index", () -> grid[args.length + 1][0]++);
        Probe.run("nested index", () -> grid[(new int[1])[0]][0]++);
        Probe.run("call as index", () -> grid["a".length()][0]++);
        Probe.run("result", () -> none(null, null, null, 0).parameters(1, null, null));
        Probe.run("result's field", () -> none(null, null, null, 0).next.hashCode());
        Probe.run("cast", () -> ((String) (Object) root.next).length());
        Probe.run("parameter", () -> root.parameters(1, null, null));
        Probe.run("reassigned", () -> reassigned("a"));
        Probe.run("either", () -> either(true, null, null));
        Probe.run("iterate", () -> looping(null));
        Probe.run("switch", () -> looping(Arrays.asList("a", null)));
        Probe.show("unbox", () -> new HashMap<String, Integer>().get("a") + 1);
        Probe.run("new array", () -> (new Object[1])[0].toString());
        Probe.run("throw", () -> { throw null; });
        Probe.run("lock", () -> { synchronized (root.next) { root.count++; } });
        Probe.run("explicit", () -> { throw new NullPointerException(); });
        Probe.run("library", () -> "a".contains(null));
        Probe.run("hidden", () -> Arrays.asList((String) null).forEach(String::length));
        Probe.run("in a handler", () -> {
            try {
                throw new Error();
            } catch (Error error) {
                error.getCause().getMessage();
            }
        });
    }
}
