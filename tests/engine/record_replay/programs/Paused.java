/** The test pauses it between the two readings of each clock. */
public class Paused {
    static void pause() {}

    public static void main(String[] args) {
        long nanos = System.nanoTime();
        pause();
        System.out.print((System.nanoTime() - nanos) / 1_000_000 + " " + System.currentTimeMillis());
    }
}
