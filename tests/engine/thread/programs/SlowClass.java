/** While one thread initialises a class, another needs it, and main waits for that one to end. */
public class SlowClass {
    static class Table {
        static int size;

        static {
            pause();
            allWait();
        }
    }

    static void pause() {
        try {
            Thread.sleep(1000);
        } catch (InterruptedException stop) {
            throw new AssertionError(stop);
        }
    }

    static void allWait() {}

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> Table.size++, "first").start();
        Thread.sleep(300);
        Thread second = new Thread(() -> Table.size++, "second");
        second.start();
        second.join();
        ended();
    }

    static void ended() {}
}
