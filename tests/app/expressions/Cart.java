package shop;

import java.util.*;
import java.math.BigInteger;
import static java.lang.Math.max;

public class Cart<T extends Comparable<T>> extends ArrayList<String> {
    enum Size { SMALL, LARGE }
    record Point(int x, int y) {}
    private static int created;
    private static final int LIMIT = 3;
    private final List<T> items = new ArrayList<>();
    private Map<String, Integer> prices = new TreeMap<>();
    private Size kind = Size.LARGE;
    class Cursor {
        private int at;
        T next() {
            return items.get(at++);
        }
    }
    private int twice(int n) { return 2 * n; }
    static int forever() { while (true) created++; }
    static int deep(int n) { return deep(n + 1) + 1; }
    synchronized void put(T item, int price) {
        items.add(item);
        prices.put(item.toString(), price);
        created++;
    }
    public static void main(String[] args) {
        Cart<String> cart = new Cart<>();
        int[] data = {5, 3, 9};
        int[][] grid = {{1, 2}, {3}};
        double ratio = 0.5; long big = 1L << 40; char letter = 'q';
        record Local(String name) {}
        Local local = new Local("x");
        for (int i = 0; i < 100; i++) {
            cart.put("item" + i % 4, i);
        }
        Runnable task = new Runnable() {
            int runs;
            public void run() {
                runs += data[0];
            }
        };
        task.run();
        cart.items.stream().limit(2).forEach(s -> {
            System.out.println(s + ratio);
        });
        cart.new Cursor().next();
        System.gc();
    }
}
class Unused { private int v = 41; int next() { return new Helper().add(v); } }
class Helper { int add(int v) { return v + 1; } }
