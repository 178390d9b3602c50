import java.util.concurrent.atomic.AtomicInteger;

/** Locks that nobody else wants: the argument picks the sort. */
public class Locking {
    static final AtomicInteger atomic = new AtomicInteger();
    static int count;

    static synchronized void bump() {
        count++;
    }

    public static void main(String[] args) {
        boolean isAtomic = args[0].equals("atomic");
        for (int i = 0; i < 50_000_000; i++) {
            if (isAtomic)
                atomic.compareAndSet(i, i + 1);
            else
                bump();
        }
        System.out.println(count + atomic.get());
    }
}
