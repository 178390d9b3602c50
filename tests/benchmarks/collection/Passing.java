import java.util.ArrayDeque;

/** Allocates heavily, and nearly all of it dies young: messages pass through a short queue. */
public class Passing {
    record Message(int number, int[] body) {}

    public static void main(String[] args) {
        ArrayDeque<Message> queue = new ArrayDeque<>();
        long total = 0;
        for (int i = 0; i < 6_000_000; i++) {
            queue.add(new Message(i, new int[i % 40]));
            if (queue.size() > 1000) total += queue.remove().body().length;
        }
        System.out.println(total);
    }
}
