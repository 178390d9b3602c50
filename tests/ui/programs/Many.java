public class Many {
    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    static int down(int n) {
        return n == 0 ? 0 : 1 + down(n - 1);
    }

    public static void main(String[] args) {
        int deep = down(2000);
        int result = fib(25);
        System.out.println(deep + result);
    }
}
