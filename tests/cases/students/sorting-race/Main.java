import java.util.*;
import java.util.function.Consumer;

public class Main {
    static void insertion(int[] a) {
        for (int i = 1; i < a.length; i++)
            for (int j = i; j > 0 && a[j] < a[j - 1]; j--) {
                a[j] ^= a[j - 1];
                a[j - 1] ^= a[j];
                a[j] ^= a[j - 1];
            }
    }

    static void merge(int[] a) {
        if (a.length < 2) return;
        int[] left = Arrays.copyOf(a, a.length / 2), right = Arrays.copyOfRange(a, a.length / 2, a.length);
        merge(left);
        merge(right);
        for (int i = 0, l = 0, r = 0; i < a.length; i++)
            a[i] = r == right.length || l < left.length && left[l] <= right[r] ? left[l++] : right[r++];
    }

    public static void main(String[] args) {
        int[] data = new Random(1).ints(1500, -999, 999).toArray();
        Map<String, Consumer<int[]>> sorts = new LinkedHashMap<>();
        sorts.put("insertion", Main::insertion);
        sorts.put("merge", Main::merge);
        sorts.put("library", Arrays::sort);
        sorts.put("parallel", Arrays::parallelSort);
        sorts.forEach((name, sort) -> {
            int[] copy = data.clone();
            long start = System.nanoTime();
            sort.accept(copy);
            System.out.println(name + " " + Arrays.hashCode(copy) + " " + (System.nanoTime() >= start));
        });
    }
}
