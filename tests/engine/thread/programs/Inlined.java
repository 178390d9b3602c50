import java.util.concurrent.atomic.*;

/** Lock records of inlined methods lie where their callers have kept operands. */
public class Inlined {
    static long total;
    static Object escaped;
    static AtomicInteger turns = new AtomicInteger();
    static AtomicLong flips = new AtomicLong();
    int count;

    /** Too large to be inlined, so its result is read from a slot of the frame. */
    static int far(int n) {
        if (n == Integer.MIN_VALUE)
            return new int[] {n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n}[7];
        return n * 31 + 7;
    }

    synchronized void bump() {
        count++;
    }

    void bumpTwice() {
        synchronized (this) {
            synchronized (this) {
                count += 2;
            }
        }
    }

    static int round(int n, Inlined own) {
        int a, b, c, d;
        int sum = n + (n + (a = far(n)));
        own.bump();
        sum += n + (a + own.hashCode() * 0);
        sum += n + (n + (n + (b = far(sum))));
        own.bump();
        sum += n + (n + (n + (b + far(n))));
        sum += n + (n + (n + (n + (n + (c = far(b))))));
        own.bumpTwice();
        sum += n + (n + (n + (n + (n + (c + far(c))))));
        sum += n + (d = far(sum));
        own.bump();
        sum += new Object().hashCode() * 0;
        turns.incrementAndGet();
        flips.compareAndSet(n & 1, 1 - (n & 1));
        flips.compareAndSet(7, 8);
        return sum + a + b + c + d;
    }

    static void work(int rounds) {
        Inlined own = new Inlined();
        escaped = own;
        int sum = 0;
        for (int i = 0; i < rounds; i++)
            sum = sum * 3 + round(i, own);
        synchronized (Inlined.class) {
            total += sum + own.count;
        }
    }

    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[0]);
        work(rounds);
        Thread other = new Thread(() -> work(rounds));
        other.start();
        work(rounds);
        other.join();
        System.out.println(total + " " + turns);
    }
}
