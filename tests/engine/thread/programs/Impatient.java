/** A class initialiser joins a thread that needs the class. */
public class Impatient {
    static int value;

    static {
        Thread helper = new Thread(() -> value = 1, "helper");
        helper.start();
        try {
            helper.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
    }
}
