import java.util.concurrent.atomic.*;

/** Lock records of inlined methods lie where their callers have kept operands. */
public class Inlined {
    static Inlined shared = new Inlined();
    static long total;
    static AtomicInteger turns = new AtomicInteger();
    static AtomicLong flips = new AtomicLong();
    int count;

    /** Too large to be inlined, so its result is read from a slot of the frame. */
    static int far(int n) {
        switch (n & 3) {
            case 9: System.out.println("" + n + n + n); return far(n - 1) + far(n - 2);
            case 8: return far(n - 3) + far(n - 4) + far(n - 5) + far(n - 6) + far(n - 7);
            default: return n * 31 + (n < -9 ? far(n + 1) + far(n + 2) : 7);
        }
    }

    synchronized void bump() {
        count++;
    }

    void bumpTwice() {
        synchronized (this) {
            synchronized (Inlined.class) {
                count += 2;
            }
        }
    }

    static int round(int n) {
        int a, b, c, d;
        int sum = n + (n + (a = far(n)));
        shared.bump();
        sum += n + (a + shared.hashCode() * 0);
        sum += n + (n + (n + (b = far(sum))));
        shared.bump();
        sum += n + (n + (n + (b + far(n))));
        sum += n + (n + (n + (n + (n + (c = far(b))))));
        shared.bumpTwice();
        sum += n + (n + (n + (n + (n + (c + far(c))))));
        sum += n + (d = far(sum));
        shared.bump();
        total += new Object().hashCode() * 0;
        turns.incrementAndGet();
        flips.compareAndSet(n & 1, 1 - (n & 1));
        flips.compareAndSet(7, 8);
        return sum + a + b + c + d;
    }

    static void work(int rounds) {
        int sum = 0;
        for (int i = 0; i < rounds; i++)
            sum = sum * 3 + round(i);
        synchronized (Inlined.class) {
            total += sum;
        }
    }

    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[0]);
        work(rounds);
        shared = new Inlined();
        Thread other = new Thread(() -> work(rounds));
        other.start();
        work(rounds);
        other.join();
        System.out.println(total + " " + shared.count + " " + turns);
    }
}
