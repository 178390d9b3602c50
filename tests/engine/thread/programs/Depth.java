/** Recurses until the stack overflows, and prints how deep it got. */
public class Depth {
    static int depth;

    static void dive(long weight) {
        depth++;
        dive(weight + 1);
    }

    public static void main(String[] args) {
        try {
            dive(0);
        } catch (StackOverflowError error) {
            System.out.println(depth);
        }
    }
}
