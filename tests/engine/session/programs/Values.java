import java.util.*;

public class Values {
    enum Colour { RED }

    static class Base { int size = 1; }
    static class Derived extends Base { int size = 2; }

    public static void main(String[] args) {
        boolean flag = true;
        char letter = '\n';
        long big = 1L << 40;
        float tenth = 0.1f;
        double nan = 0.0 / 0;
        String text = "汉字😀";
        StringBuilder builder = new StringBuilder("ab").append(1);
        Integer box = 1000;
        Colour colour = Colour.RED;
        Derived derived = new Derived();
        int[] many = new int[1000];
        many[999] = 7;
        List<String> linked = new LinkedList<>(List.of("x", "y"));
        Deque<String> deque = new ArrayDeque<>(linked);
        deque.addFirst("w");
        Map<String, String> tree = new TreeMap<>(Map.of("b", "2", "a", "1", "c", "3"));
        Set<String> set = new HashSet<>(linked);
        System.out.println();
    }
}
