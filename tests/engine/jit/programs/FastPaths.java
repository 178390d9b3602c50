import java.lang.invoke.MethodHandles;
import java.util.concurrent.atomic.AtomicReference;

/** What machine code does on the spot, each beside the cases that it must leave to C. */
public class FastPaths {
    record Point(int x, String name) {}

    static class Base {
        int value = 0;
        Base next = null;

        Base(Base next) {
            this.next = next;
            this.value = next == null ? 1 : next.value + 1;
            if (value % 5 == 0) this.next = null;
        }
    }

    static class Finalized extends Base {
        Finalized() {
            super(null);
        }

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            value = 0;
        }
    }

    static int seed = 1;
    static Base kept;

    static int next() {
        return (seed = seed * 1103515245 + 12345) >> 8;
    }

    static long choose(int a, int b, long c) {
        int count = a;
        if (a > b) count++;
        if (c < 0) count -= 3;
        int swapped = a < b ? b : a, constant = a == b ? 7 : -1;
        return Math.abs(a) + Math.max(a, b) + Math.min(c, b) + Math.abs(c) + count * 3L + swapped + constant;
    }

    static synchronized int locked(Object first, Object second, int depth) {
        synchronized (first) {
            synchronized (second) {
                return depth == 0 ? (Thread.holdsLock(first) ? 1 : 0) : locked(second, first, depth - 1) + 1;
            }
        }
    }

    static String text() {
        char[] letters = new char[next() & 15 | next() & 3];
        for (int i = 0; i < letters.length; i++) letters[i] = (next() & 15) == 0 ? '\u00e9' : (next() & 31) == 0 ? 0 : 'a';
        return new String(letters);
    }

    /** Recursive, so some calls of it are real ones; and it looks at the frames of the others. */
    static int depth(int round) {
        if (round % 97 != 0) return round % 3 == 0 ? depth(round / 3) + depth(round - 1) : 1;
        int lines = 0;
        for (StackTraceElement frame : new Throwable().getStackTrace()) lines = lines * 3 + frame.getLineNumber();
        return lines;
    }

    static int inner(int round) {
        return (round % 2 == 0 ? depth(round) : 0) + depth(round + 1);
    }

    static int sibling(int round) {
        return depth(round + 2);
    }

    static int outer(int round) {
        int sum = 0;
        for (int i = 0; i < 2; i++) sum += inner(round + i) + sibling(round) + depth(round);
        return sum;
    }

    public static void main(String[] args) {
        Object[] locks = {new Object(), new Object(), new Object()};
        AtomicReference<Object> cell = new AtomicReference<>(locks[0]);
        long[] sums = new long[8];
        for (int round = 0; round < 1500; round++) {
            sums[0] += choose(next() % 9, round % 40 == 0 ? Integer.MIN_VALUE : next() % 9, (long) next() << 30);
            if (round == 700) locks[1].hashCode();
            sums[1] += locked(locks[round % 3], locks[next() & 1], round % 3);
            sums[2] = sums[2] * 31 + text().compareTo(text());
            kept = round % 100 == 99 ? new Finalized() : new Base(kept);
            sums[3] += kept.value + (kept.next == null ? 1 : 0);
            sums[4] += cell.compareAndSet(locks[next() & 1], locks[round % 2]) ? round : 0;
            sums[5] += MethodHandles.lookup().lookupClass().getName().length();
            sums[6] += new Point(round % 3, "p").equals(new Point(next() & 3, round % 7 == 0 ? null : "p")) ? round : 0;
            sums[7] += outer(round);
        }
        System.out.println(java.util.Arrays.toString(sums));
    }
}
