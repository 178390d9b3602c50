import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Reads mark words as JOL does. It prints nothing that depends on an address or on timing. */
public class Headers {
    static Unsafe unsafe;

    static void show(String when, Object object) {
        long word = unsafe.getLong(object, 0L);
        boolean halvesAgree = (int) word == unsafe.getInt(object, 0L)
                && (int) (word >>> 32) == unsafe.getInt(object, 4L);
        String state = new String[] {"thin", "unlocked", "fat", "marked"}[(int) word & 3];
        System.out.println(when + ": " + state + " " + halvesAgree + " " + Thread.holdsLock(object));
    }

    static synchronized void showMonitors(Object object) {
        synchronized (object) {
            long[] self = {Thread.currentThread().getId()};
            for (MonitorInfo info : ManagementFactory.getThreadMXBean()
                    .getThreadInfo(self, true, false)[0].getLockedMonitors())
                System.out.println(info.getLockedStackFrame().getMethodName());
        }
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (Unsafe) field.get(null);

        Object plain = new Object();
        int[] array = new int[1];
        System.out.println(unsafe.getLong(plain, 0L) + " " + unsafe.getLong(array, 0L));
        int hash = plain.hashCode();
        System.out.println(unsafe.getLong(plain, 0L) == ((long) hash << 8 | 1));
        synchronized (plain) {
            long first = unsafe.getLong(plain, 0L);
            show("locked", plain);
            synchronized (plain) {
                System.out.println(unsafe.getLong(plain, 0L) == first);
            }
            plain.notify();
            System.out.println(plain.hashCode() == hash);
            show("hashed before", plain);
        }
        show("released", plain);

        Object hashed = new Object();
        synchronized (hashed) {
            hash = hashed.hashCode();
            show("hashed inside", hashed);
        }
        System.gc();
        System.out.println(hashed.hashCode() == hash);

        Object awaited = new Object();
        synchronized (awaited) {
            synchronized (awaited) {
                awaited.wait(1);
            }
            show("waited", awaited);
        }

        Object wanted = new Object();
        Thread rival = new Thread(() -> {
            synchronized (wanted) {
                show("handed over", wanted);
            }
        });
        synchronized (wanted) {
            show("alone", wanted);
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED)
                Thread.yield();
            show("contended", wanted);
            showMonitors(plain);
        }
        rival.join();
    }
}
