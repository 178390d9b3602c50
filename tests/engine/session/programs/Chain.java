import java.util.function.IntUnaryOperator;

/** The tests name these lines by number. */
public class Chain {
    static class Node {
        int value;
        Node next;
    }

    static Node head;
    static int[] squares = new int[4];

    static int push(int value) {
        Node node = new Node();
        node.value = value;
        node.next = head;
        head = node;
        return value * value;
    }

    static int risky(int n) {
        try {
            return 12 / n;
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4; i++) {
            squares[i] = push(i) + risky(i);
            if (i == 1)
                head.next = null;
        }
        IntUnaryOperator twice = n -> 2 * n;
        System.out.println(twice.andThen(twice).applyAsInt(squares[3]));
        System.gc();
        System.out.println("done");
    }
}
