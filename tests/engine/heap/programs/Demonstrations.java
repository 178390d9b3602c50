import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** The experiments that JVM courses make with the heap. The argument names one. */
public class Demonstrations {
    static final int MB = 1024 * 1024;
    static Demonstrations rescued;
    Object partner;

    static void fill() {
        List<Demonstrations> all = new ArrayList<>();
        while (true) all.add(new Demonstrations());
    }

    static void cycle() {
        Demonstrations a = new Demonstrations(), b = new Demonstrations();
        a.partner = b;
        b.partner = a;
        WeakReference<Object> watch = new WeakReference<>(a);
        a = b = null;
        System.gc();
        System.out.println("collected " + (watch.get() == null));
    }

    static class Escaper extends Demonstrations {
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            rescued = this;
        }
    }

    static void rescue() throws InterruptedException {
        rescued = new Escaper();
        for (int round = 0; round < 2; round++) {
            rescued = null;
            System.gc();
            Thread.sleep(500);
            System.out.println(rescued != null ? "alive" : "dead");
        }
    }

    static void eden() {
        byte[] a = new byte[2 * MB], b = new byte[2 * MB], c = new byte[2 * MB];
        byte[] d = new byte[4 * MB];
    }

    static void large() {
        byte[] a = new byte[4 * MB];
    }

    static void age(int quarters) {
        byte[][] small = new byte[quarters][MB / 4];
        byte[] kept = new byte[4 * MB];
        byte[] dropped = new byte[4 * MB];
        dropped = null;
        dropped = new byte[4 * MB];
    }

    static void soft() {
        List<SoftReference<byte[]>> all = new ArrayList<>();
        for (int i = 0; i < 5; i++) all.add(new SoftReference<>(new byte[4 * MB]));
        System.out.println("first " + (all.get(0).get() != null) + ", last " + (all.get(4).get() != null));
    }

    static void sawTooth() throws InterruptedException {
        List<byte[]> all = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            Thread.sleep(50);
            all.add(new byte[64 * 1024]);
        }
    }

    static void slot(boolean reuse) {
        {
            byte[] large = new byte[64 * MB];
        }
        if (reuse) {
            int other = 0;
            System.gc();
        } else {
            System.gc();
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "fill" -> fill();
            case "cycle" -> cycle();
            case "rescue" -> rescue();
            case "eden" -> eden();
            case "large" -> large();
            case "age" -> age(1);
            case "crowd" -> age(2);
            case "soft" -> soft();
            case "saw-tooth" -> sawTooth();
            case "slot" -> slot(false);
            case "slot-reused" -> slot(true);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
