import java.util.concurrent.CountDownLatch;

/** Chars and booleans, a private method, a scope that ends, and many threads without names. */
public class Declared {
    private boolean secret(char letter) {
        return letter == '*';
    }

    public static void main(String[] args) throws Exception {
        char[] row = new char[1];
        row[0] = '*';
        {
            char letter = row[0];
            boolean found = new Declared().secret(letter);
            row = null;
        }
        CountDownLatch go = new CountDownLatch(1);
        for (int i = 0; i < 40; i++)
            new Thread(() -> rest(go), "").start();
        Thread.sleep(50);
        go.countDown();
    }

    static void rest(CountDownLatch go) {
        try {
            go.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
