/** Ten million objects that never leave the method that makes them. */
public class ShortLived {
    int x, y;

    ShortLived(int x, int y) {
        this.x = x;
        this.y = y;
    }

    synchronized int area() {
        return x * y;
    }

    static int measure(int i) {
        ShortLived point = new ShortLived(i, 3);
        return point.area();
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 10_000_000; i++) {
            sum += measure(i);
        }
        System.out.println(sum);
    }
}
