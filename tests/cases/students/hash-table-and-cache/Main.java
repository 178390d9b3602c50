import java.util.*;

public class Main {
    static class Table<K, V> {
        LinkedList<Map.Entry<K, V>>[] buckets;

        @SuppressWarnings("unchecked")
        Table(int size) {
            buckets = new LinkedList[size];
            Arrays.setAll(buckets, i -> new LinkedList<>());
        }

        void put(K key, V value) {
            var bucket = buckets[Math.floorMod(key.hashCode(), buckets.length)];
            bucket.removeIf(e -> e.getKey().equals(key));
            bucket.add(new AbstractMap.SimpleEntry<>(key, value));
        }
    }

    static class Point {
        int x;

        Point(int x) { this.x = x; }

        public boolean equals(Object o) { return o instanceof Point p && p.x == x; }

        public int hashCode() { return Objects.hash(x); }
    }

    @SuppressWarnings("unchecked")
    static <T> T[] careless(int size) {
        return (T[]) new Object[size];
    }

    public static void main(String[] args) {
        Table<String, Integer> table = new Table<>(4);
        for (String key : "Aa BB one two three two".split(" ")) table.put(key, key.length());
        System.out.println(Arrays.toString(table.buckets));
        Map<Integer, Integer> cache = new LinkedHashMap<>(16, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> e) {
                return size() > 3;
            }
        };
        for (int key : new int[] {1, 2, 3, 1, 4, 5}) cache.put(key, key * key);
        Point point = new Point(1);
        Set<Point> points = new HashSet<>(List.of(point));
        point.x = 2;
        System.out.println(cache + " " + points.contains(point));
        try {
            String[] names = careless(2);
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
        try {
            new TreeSet<>(points);
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
    }
}
