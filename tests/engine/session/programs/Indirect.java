import java.lang.invoke.MethodHandles;
import java.util.concurrent.atomic.AtomicInteger;

/** Writes its fields and elements without putfield. The tests name these lines by number. */
public class Indirect {
    static long total;
    static AtomicInteger counter = new AtomicInteger();
    static int[] cells = new int[4];

    public static void main(String[] args) throws Exception {
        Indirect.class.getDeclaredField("total").setLong(null, 5);
        counter.incrementAndGet();
        counter.compareAndSet(7, 8);
        System.arraycopy(new int[] {1, 2}, 0, cells, 0, 2);
        MethodHandles.arrayElementVarHandle(int[].class).setVolatile(cells, 0, 3);
    }
}
