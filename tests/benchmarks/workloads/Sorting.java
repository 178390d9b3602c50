/** Quicksort and a sieve on primitive arrays. */
public class Sorting {
    static void sort(int[] values, int low, int high) {
        if (low >= high) return;
        int pivot = values[(low + high) >>> 1], left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot) left++;
            while (values[right] > pivot) right--;
            if (left <= right) {
                int held = values[left];
                values[left++] = values[right];
                values[right--] = held;
            }
        }
        sort(values, low, right);
        sort(values, left, high);
    }

    static int countPrimes(int limit) {
        boolean[] composite = new boolean[limit];
        int count = 0;
        for (int n = 2; n < limit; n++) {
            if (composite[n]) continue;
            count++;
            for (int multiple = 2 * n; multiple < limit; multiple += n) composite[multiple] = true;
        }
        return count;
    }

    static long work(int round) {
        int[] values = new int[100_000];
        for (int i = 0, seed = round; i < values.length; i++) values[i] = seed = seed * 1103515245 + 12345;
        sort(values, 0, values.length - 1);
        return values[values.length / 2] + countPrimes(1_000_000);
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
