import java.util.Random;

/** Prints what depends on the clocks. */
public class Clocks {
    public static void main(String[] args) throws Exception {
        long start = System.currentTimeMillis();
        Thread.sleep(24 * 3600 * 1000);
        System.out.println("slept " + (System.currentTimeMillis() - start) / 3600_000 + " hours");
        System.out.println(System.nanoTime() + " " + new Random().nextLong());
    }
}
