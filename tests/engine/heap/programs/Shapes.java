import java.lang.ref.WeakReference;

/** A list that lives, a cycle that leaks under counting, plain garbage, and a weak referent. */
public class Shapes {
    static class Cell {
        Cell next;

        Cell(Cell next) { this.next = next; }
    }

    static Cell list;

    static void makeGarbage() {
        Cell cycle = new Cell(new Cell(null));
        cycle.next.next = cycle;
        new Cell(new Cell(null));
    }

    public static void main(String[] args) {
        makeGarbage();
        list = new Cell(new Cell(new Cell(null)));
        Cell last = list.next.next;
        WeakReference<Cell> weak = new WeakReference<>(new Cell(null));
        System.gc();
        int[] large = new int[300];
        for (int i = 0; i < 2500; i++) last.next = new Cell(i % 8 == 0 ? null : last.next);
        System.out.println(list.next.next == last);
    }
}
