import java.lang.reflect.Proxy;
import java.util.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.*;

public class Shapes {
    interface Expr {}
    record Num(int value) implements Expr {}
    record Add(Expr left, Expr right) implements Expr {}
    enum Colour { RED, BLACK }
    static class Car { Colour colour = Colour.RED; }
    static class Painted { Painted left, right; Colour colour = Colour.RED; }
    static class Trie implements Comparable<Trie> {
        Comparable<Trie> other;
        Trie[] letters;
        Map<Character, Trie> children;
        List<String> words;
        public int compareTo(Trie that) { return 0; }
    }
    static class Chain { static class Node { Node next; } }
    static class Tree<K> {
        static final boolean RED = false;
        class Node { K key; List<Node> seen; Node left, right; boolean color = !RED; Object tree() { return Tree.this; } }
    }

    public static void main(String[] args) {
        int base = 7;
        long step = 2;
        Object add = new Add(new Num(1), null), num = new Num(2), trie = new Trie(), car = new Car();
        Object painted = new Painted(), link = new Chain.Node(), node = new Tree<String>().new Node();
        Object nums = new Num[2][], anonymous = new Runnable() { public void run() { System.out.println(base); } };
        IntSupplier lambda = () -> (int) (step + base);
        Function<String, Integer> reference = String::length;
        Supplier<Object> constructor = Car::new;
        Object optional = Optional.of(car), atomic = new AtomicReference<>(car), entry = Map.entry(car, num);
        Object proxy = Proxy.newProxyInstance(Shapes.class.getClassLoader(), new Class<?>[] {Expr.class}, (p, m, a) -> null);
        List<String> element = new ArrayList<>(List.of("x"));
        Map<Integer, Object> map = new HashMap<>(Map.of(1, element));
        Object held = map.entrySet().iterator().next();
        Set<Integer> set = new TreeSet<>(List.of(1, 2, 3));
        String text = "汉".repeat(500) + "😀end";
        return; // shapes
    }
}
