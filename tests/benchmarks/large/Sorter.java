import java.util.*;

/** Spends nearly all its time inside single calls of the class library, and never ends. */
public class Sorter {
    public static void main(String[] args) {
        for (Random random = new Random(1); ; ) {
            int[] numbers = random.ints(3_000_000).toArray();
            Arrays.sort(numbers);
        }
    }
}
