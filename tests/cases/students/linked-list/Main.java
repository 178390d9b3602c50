import java.util.*;

public class Main {
    static class MyList<T> implements Iterable<T> {
        private class Node {
            T item;
            Node next, previous;
        }

        private final Node ends = new Node();
        private int changes;

        MyList() { ends.next = ends.previous = ends; }

        void add(T item) {
            Node n = new Node();
            n.item = item;
            n.previous = ends.previous;
            n.next = ends;
            ends.previous.next = n;
            ends.previous = n;
            changes++;
        }

        public Iterator<T> iterator() {
            return new Iterator<T>() {
                Node at = ends.next;
                final int seen = changes;
                public boolean hasNext() {
                    return at != ends;
                }
                public T next() {
                    if (seen != changes) throw new ConcurrentModificationException();
                    T item = at.item;
                    at = at.next;
                    return item;
                }
            };
        }

        public String toString() {
            StringJoiner j = new StringJoiner(" <-> ", "[", "]");
            forEach(x -> j.add(String.valueOf(x)));
            return j.toString();
        }
    }

    public static void main(String[] args) {
        MyList<String> list = new MyList<>();
        for (String s : "red green blue".split(" ")) list.add(s);
        list.add(null);
        System.out.println(list);
        try {
            for (String s : list) list.add(s);
        } catch (RuntimeException e) {
            System.out.println(e);
        }
        try {
            list.iterator().remove();
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }
}
