import java.lang.reflect.Field;
import java.util.*;

/** Prints what each variable becomes and what each call returns, to compare tracers with. */
public class Traced {
    static long total;
    static int depth, turns;

    static class Node {
        int key;
        Node left, right;

        Node(int key) {
            this.key = key;
        }
    }

    static int fib(int n) {
        System.out.println("n=" + n);
        int result = n < 2 ? n : fib(n - 1) + fib(n - 2);
        System.out.println("fib=fib(" + n + ") " + result);
        return result;
    }

    static int gcd(int a, int b) {
        while (b != 0) {
            int rest = a % b;
            a = b;
            b = rest;
            System.out.println("b=" + b);
        }
        return a;
    }

    static Node insert(Node n, int key) {
        if (n == null)
            return new Node(key);
        if (key < n.key)
            n.left = insert(n.left, key);
        else
            n.right = insert(n.right, key);
        return n;
    }

    static int fail(int left) {
        return left == 0 ? 1 / left : fail(left - 1);
    }

    static void speak(int[] data, int[][] grid, String word) {
        data[0]++;
        int i = 99, n = 99;
        if (i < n || data[0] == 7)
            i = 0;
        grid[i - 98][data[0] + 1] = (i + 1) * 2;
        boolean found = word.charAt(0) == 'h' && n > 0;
        if (!found)
            return;
        long big = 1L << 40;
        do {
            big /= 1 << 30;
        } while (big > 2000);
        for (int x : data)
            total = x;
        switch (word.charAt(1)) {
            case 'i': n = 1; break;
            default: n = 2;
        }
        try {
            n = fail(2);
        } catch (ArithmeticException e) {
            n = gcd(12, 8);
        }
        Node root = insert(new Node(60), 55);
        total = slow(n);
    }

    static long slow(int n) {
        long sum = 0;
        for (int i = 0; i < 10000 * n; i++)
            sum += i;
        return sum;
    }

    public static void main(String[] args) throws Exception {
        int[] data = new int[3];
        List<Integer> list = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        Node node = new Node(0);
        Field key = Node.class.getDeclaredField("key");
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            turns++;
            int value = 1000 + round;
            switch (random.nextInt(3)) {
                case 0 -> data[1] = value;
                case 1 -> System.arraycopy(new int[] {value, value}, 0, data, 0, 2);
                default -> Arrays.fill(data, value);
            }
            if (round % 2 == 0)
                node.key = -value;
            else
                key.setInt(node, -value);
            list.add(0, value);
            counts.merge("k" + round % 5, value, Integer::sum);
            total += value;
            System.out.println("data=" + data[1] + "\nkey=" + node.key + "\nlist=" + list.get(0));
            System.out.println("total=" + total + "\nvalue=" + value);
            if (round % 5 == 3)
                System.out.println("counts=" + counts.get("k3"));
            if (round % 8 == 0)
                System.gc();
        }
        fib(5);
        System.out.println("b=" + 18);
        gcd(48, 18);
        System.out.println("done");
        speak(new int[2], new int[3][3], "hi");
    }
}
