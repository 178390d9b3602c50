/** For the benchmark: a bubble sort, in which every few bytecodes store into the same array. */
public class Sorting {
    static int passes;

    public static void main(String[] args) {
        int[] data = new java.util.Random(1).ints(Integer.parseInt(args[0])).toArray();
        for (int end = data.length - 1; end > 0; end--) {
            for (int i = 0; i < end; i++) {
                if (data[i] > data[i + 1]) {
                    int held = data[i];
                    data[i] = data[i + 1];
                    data[i + 1] = held;
                }
            }
            passes++;
        }
        System.out.println(passes);
    }
}
