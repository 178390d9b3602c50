/** Small tangles of arrays, of many sizes, that grow old and then die together. */
public class Tangle {
    public static void main(String[] args) {
        Object[][] kept = new Object[40][];
        for (int i = 0; i < 20_000; i++) {
            Object[] first = new Object[1 + i % 11], second = new Object[2 + i % 7];
            first[0] = second;
            second[0] = first;
            second[1] = "text " + i % 3;
            kept[i * 7 % kept.length] = first;
        }
    }
}
