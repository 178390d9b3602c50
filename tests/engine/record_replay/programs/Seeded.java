import java.util.*;
import java.util.concurrent.ThreadLocalRandom;

/** Prints what depends on the interleaving, and after collections, random numbers. */
public class Seeded {
    static int count;

    public static void main(String[] args) throws Exception {
        Runnable race = () -> {
            for (int i = 0; i < 300_000; i++)
                count++;
        };
        Thread x = new Thread(race), y = new Thread(race);
        x.start();
        y.start();
        x.join();
        y.join();
        System.out.println(count + " " + System.nanoTime() + " " + Thread.State.NEW.hashCode());

        Map<Object, Object> weak = new WeakHashMap<>();
        for (int i = 0; i < 100_000; i++) {
            count += new int[] {i, i}[1];
            if (i % 100 == 0)
                weak.put(new byte[20_000], "");
        }
        System.out.println(new Random().nextLong() + " " + Math.random() + " "
                + ThreadLocalRandom.current().nextLong() + " " + new SplittableRandom().nextLong());
    }
}
