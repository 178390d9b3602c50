import java.lang.reflect.Member;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Has every.c call each JNI function, and prints what comes of it. */
public class Every {
    static class Base {
        Object object = "field"; boolean z = true; byte b = -2; char c = '\uffee'; short s = -4;
        int i = 5; long j = 1L << 40; float f = 7.5f; double d = 8.25;
        static Object static_object = "static"; static boolean static_z; static byte static_b = 12;
        static char static_c = 'x'; static short static_s = 14; static int static_i = -15;
        static long static_j = -16; static float static_f = 17.5f; static double static_d = 1e100;

        Base() {}
        Base(int n, double x) { i = n; d = x; }

        Object object(int n, double x) { return n + " " + x; }
        boolean z(int n, double x) { return n < x; }
        byte b(int n, double x) { return (byte) -n; }
        char c(int n, double x) { return (char) -n; }
        short s(int n, double x) { return (short) -n; }
        int i(int n, double x) { return n - 100; }
        long j(int n, double x) { return (long) n << 33; }
        float f(int n, double x) { return (float) x + n; }
        double d(int n, double x) { return x * n; }
        void v(int n, double x) { System.out.println("base " + n + " " + x); }

        static Object static_object(int n, double x) { return x + " " + n; }
        static boolean static_z(int n, double x) { return n > x; }
        static byte static_b(int n, double x) { return (byte) (n * 100); }
        static char static_c(int n, double x) { return (char) (n * 20000); }
        static short static_s(int n, double x) { return (short) (n * 20000); }
        static int static_i(int n, double x) { return n * n; }
        static long static_j(int n, double x) { return -n; }
        static float static_f(int n, double x) { return (float) x - n; }
        static double static_d(int n, double x) { return x / n; }
        static void static_v(int n, double x) { System.out.println("static " + n + " " + x); }

        @Override public String toString() {
            return Arrays.asList(object, z, b, (int) c, s, i, j, f, d, static_object, static_z,
                    static_b, (int) static_c, static_s, static_i, static_j, static_f, static_d)
                    .toString();
        }
    }

    static class Derived extends Base {
        @Override int i(int n, double x) { return n + 100; }
        @Override void v(int n, double x) { System.out.println("derived " + n + " " + x); }
    }

    static class Defined {
        @Override public String toString() { return "defined"; }
    }

    static native void classes(byte[] classFile, ClassLoader loader);
    static native void fields(Base base);
    static native void calls(Base base);
    static native void strings(String text);
    static native void arrays();
    static native void exceptions();
    static native void references(Object lock);
    static native void buffers(ByteBuffer direct, ByteBuffer onHeap);
    static native void reflection(Member method, Member constructor, Member field);
    static native void registration();
    static native int registered(int n);
    static native int overloaded(int n);
    static native int overloaded(String[] words, long n);
    static native int 求和_sum(int a, int b);
    static native void missing();
    static native int countDown(int n);
    native synchronized String mixed(boolean z, byte b, char c, short s, int i, long j, float f,
            double d, String text, int i2, double d2, long j2);

    static String join(boolean z, byte b, char c, short s, int i, long j, float f, double d,
            String text, int i2, double d2, long j2) {
        return Arrays.asList(z, b, (int) c, s, i, j, f, d, text, i2, d2, j2).toString();
    }

    static int descend(int n) {
        if (n == 0)
            System.gc();
        return n == 0 ? 0 : countDown(n - 1) + 1;
    }

    static void show(Object value) {
        String text = value instanceof Throwable ? value.getClass().getName()
                : Arrays.deepToString(new Object[] {value});
        System.out.println(text.chars().mapToObj(c -> c < 127 && c > 0 ? "" + (char) c : "<" + c + ">")
                .reduce("", String::concat));
    }

    static void fail() { throw new IllegalStateException("from Java"); }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (UnsatisfiedLinkError | ArithmeticException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("every");
        classes(Every.class.getResourceAsStream("Every$Defined.class").readAllBytes(),
                new ClassLoader(null) {});
        fields(new Base());
        calls(new Derived());
        strings("a\0é中\ud83d\ude00");
        arrays();
        attempt(Every::exceptions);
        references(new Object());
        ByteBuffer direct = ByteBuffer.allocateDirect(8).put(1, (byte) 41);
        buffers(direct, ByteBuffer.allocate(4));
        show(direct.get(1));
        reflection(Base.class.getDeclaredMethod("i", int.class, double.class),
                Base.class.getDeclaredConstructor(int.class, double.class),
                Base.class.getDeclaredField("j"));
        show(registered(20));
        show(overloaded(1) + overloaded(new String[3], 10) + 求和_sum(100, 200));
        show(new Every().mixed(true, (byte) -1, '\uffff', (short) -3, 4, 1L << 50, 6.5f, 7.5, "eight",
                9, 10.5, -11));
        show(countDown(40));
        attempt(Every::missing);
        registration();
        attempt(() -> registered(1));
    }
}
