/** Leaves the library's garbage beside its own, and calls in roundabout ways. */
public class Leftovers {
    static class Late {
        static int base = 40;

        static int plus(int more) {
            return base + more;
        }
    }

    public static void main(String[] args) {
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException expected) {
            args = null;
        }
        int[] own = new int[500];
        own[321] = Late.plus(2);
        for (int each : new int[] {1}) {
            Runnable task = () -> System.out.println("done");
            task.run();
        }
    }
}
