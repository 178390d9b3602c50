import java.text.SimpleDateFormat;
import java.util.*;
import java.util.function.Consumer;

/**
 * Each race is between two lines that are marked with what it is reported as. The second action of
 * a pair always runs after the first, but only time orders them.
 */
public class Racy {
    static int counter;
    int field;
    volatile int safe;

    static void pair(Runnable first, Runnable second) throws InterruptedException {
        Thread one = new Thread(first, "one");
        Thread two = new Thread(() -> {
            try { Thread.sleep(50); } catch (InterruptedException e) { return; }
            second.run();
        }, "two");
        two.start();
        one.start();
        one.join();
        two.join();
    }

    static void readTogether(int[] array) throws InterruptedException {
        Thread slow = new Thread(() -> counter = array[0], "slow"); // int[0]
        Thread joined = new Thread(() -> {
            try { Thread.sleep(50); } catch (InterruptedException e) { return; }
            if (array[0] < 0) throw new AssertionError();
        });
        joined.start();
        slow.start();
        joined.join();
        array[0] = 1; // int[0]
        slow.join();
    }

    public static void main(String[] args) throws Exception {
        Racy racy = new Racy();
        int[] array = new int[4];
        List<Integer> list = new ArrayList<>(), referred = new ArrayList<>();
        List<Integer> wrapped = Collections.synchronizedList(new ArrayList<>(List.of(1)));
        Map<Integer, Integer> map = new HashMap<>();
        Set<Integer> set = new HashSet<>();
        StringBuilder builder = new StringBuilder();
        SimpleDateFormat format = new SimpleDateFormat("yyyy");
        String text = "hash" + format.format(new Date(0));

        pair(() -> counter++, // Racy.counter
             () -> counter++); // Racy.counter
        pair(() -> racy.safe = racy.field, // Racy.field
             () -> racy.field = 1); // Racy.field
        pair(() -> array[2] = 1, // int[2]
             () -> array[3] = array[2]); // int[2]
        pair(() -> Arrays.fill(array, 1, 2, 5), // int[1]
             () -> System.arraycopy(array, 1, new int[1], 0, 1)); // int[1]
        readTogether(array);
        pair(() -> list.add(1), // ArrayList
             () -> list.add(2)); // ArrayList
        pair(() -> list.set(0, 3), // ArrayList
             () -> list.get(0)); // ArrayList
        pair(() -> map.put(1, 1), // HashMap
             () -> map.get(1)); // HashMap
        pair(() -> set.add(1), // HashSet
             () -> set.add(2)); // HashSet
        pair(() -> builder.append(1), // StringBuilder
             () -> builder.append(2)); // StringBuilder
        pair(() -> format.format(new Date(1L << 40)), // SimpleDateFormat
             () -> format.format(new Date(1L << 41))); // SimpleDateFormat
        pair(() -> wrapped.add(2), // ArrayList
             () -> wrapped.iterator().next()); // ArrayList
        Consumer<Integer> adder = referred::add; // ArrayList
        pair(() -> adder.accept(1),
             () -> referred.size()); // ArrayList

        pair(() -> racy.safe++, () -> racy.safe++);
        pair(() -> array[0] = 1, () -> array[1] = 1);
        pair(text::hashCode, text::hashCode);
        pair(() -> map.keySet().size(), () -> map.keySet().size());
    }
}
