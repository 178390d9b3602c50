/** Virtual and interface calls with several receivers. */
public class Shapes {
    interface Expression {
        int value(int x);
    }

    record Constant(int number) implements Expression {
        public int value(int x) { return number; }
    }

    record Variable() implements Expression {
        public int value(int x) { return x; }
    }

    abstract static class Operation implements Expression {
        Expression left, right;

        abstract int apply(int a, int b);

        public int value(int x) { return apply(left.value(x), right.value(x)); }
    }

    static class Sum extends Operation {
        int apply(int a, int b) { return a + b; }
    }

    static class Product extends Operation {
        int apply(int a, int b) { return a * b; }
    }

    static Expression build(int depth, int choice) {
        if (depth == 0) return choice % 3 == 0 ? new Variable() : new Constant(choice % 11);
        Operation operation = choice % 2 == 0 ? new Sum() : new Product();
        operation.left = build(depth - 1, choice * 3 + 1);
        operation.right = build(depth - 1, choice + 7);
        return operation;
    }

    static long work(int round) {
        Expression expression = build(7, round);
        long total = 0;
        for (int x = 0; x < 7000; x++) total += expression.value(x);
        return total;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
