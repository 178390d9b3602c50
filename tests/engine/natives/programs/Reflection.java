import java.lang.reflect.*;
import java.util.*;
import sun.misc.Unsafe;

public class Reflection {
    static byte small = -3;
    static String text = "a";
    static final Integer FIXED = 7;
    char letter = 'x';

    abstract static class Abstract {}
    static class Failing {
        static int value = 1 / Integer.parseInt("0");
        static void touch() {}
    }

    static double add(long a, double b, Object c) {
        return a + b;
    }

    private void fail() {
        throw new IllegalStateException("on purpose");
    }

    static void arrays() {
        Probe.show("widen", () -> Array.getDouble(new char[] {'a'}, 0));
        Probe.show("narrow", () -> Array.getInt(new long[1], 0));
        Probe.show("char as short", () -> Array.getShort(new char[1], 0));
        Probe.show("byte as char", () -> Array.getChar(new byte[1], 0));
        Probe.show("boxes", () -> Array.getInt(new Integer[] {1}, 0));
        Probe.show("index", () -> Array.get(new int[1], 1));
        Probe.show("no array", () -> Array.getLength("a"));
        Probe.show("null array", () -> Array.get(null, 0));
        Probe.run("set null", () -> Array.set(new int[1], 0, null));
        Probe.run("set text", () -> Array.set(new int[1], 0, "a"));
        Probe.run("set wrong", () -> Array.set(new String[1], 0, 1));
        Probe.run("set into boxes", () -> Array.setInt(new Integer[1], 0, 1));
        Probe.show("set", () -> {
            float[] values = new float[2];
            Array.set(values, 0, 'a');
            Array.setLong(values, 1, Long.MAX_VALUE);
            return values;
        });
        Probe.show("new", () -> Array.newInstance(int[].class, 2, 1));
        Probe.show("negative", () -> Array.newInstance(int.class, 0, -2));
        Probe.show("void", () -> Array.newInstance(void.class, 1));
        Probe.show("none", () -> Array.newInstance(int.class, new int[0]));
        Probe.show("deep", () -> Array.newInstance(int[].class, new int[255]));
    }

    @SuppressWarnings("removal")
    static void unsafe() throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        Field smallField = Reflection.class.getDeclaredField("small");
        Probe.show("static", () -> unsafe.getByte(unsafe.staticFieldBase(smallField),
                unsafe.staticFieldOffset(smallField)));
        Probe.show("not static", () -> unsafe.objectFieldOffset(smallField));
        Probe.show("allocate", () -> (int) ((Reflection) unsafe.allocateInstance(Reflection.class)).letter);
        Probe.show("abstract", () -> unsafe.allocateInstance(Abstract.class));
        Probe.show("memory", () -> {
            long address = unsafe.reallocateMemory(unsafe.allocateMemory(8), 32);
            unsafe.setMemory(address, 32, (byte) 1);
            unsafe.putDouble(address, -1.5);
            unsafe.copyMemory(address, address + 12, 8);
            unsafe.compareAndSwapInt(null, address + 8, 0x01010101, 9);
            short[] copy = new short[16];
            unsafe.copyMemory(null, address, copy, unsafe.arrayBaseOffset(short[].class), 32);
            unsafe.freeMemory(address);
            return copy;
        });
        Probe.show("swap", () -> {
            var buffer = java.nio.ByteBuffer.allocateDirect(64);
            buffer.asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
            long[] longs = new long[4];
            buffer.asLongBuffer().get(longs);
            return longs;
        });
    }

    public static void main(String[] args) throws Exception {
        Method add = Reflection.class.getDeclaredMethod("add", long.class, double.class, Object.class);
        Method fail = Reflection.class.getDeclaredMethod("fail");
        Probe.show("widen", () -> add.invoke(null, 'a', 1.5f, null));
        Probe.show("count", () -> add.invoke(null, 1));
        Probe.show("type", () -> add.invoke(null, 1.0, 1.0, null));
        Probe.show("null", () -> {
            try {
                return add.invoke(null, null, 1.0, null);
            } catch (IllegalArgumentException refused) {
                return "refused";
            }
        });
        Probe.show("receiver", () -> fail.invoke("a"));
        Probe.show("thrown", () -> fail.invoke(new Reflection()));
        Probe.show("interface", () -> List.class.getMethod("size").invoke(List.of(1, 2)));
        Probe.show("often", () -> {
            double sum = 0;
            for (int i = 0; i < 200; i++)
                sum += (Double) add.invoke(null, i, i, "");
            return sum;
        });
        Probe.show("abstract", () -> Abstract.class.getDeclaredConstructor().newInstance());
        Probe.show("initialiser", () -> Failing.class.getDeclaredMethod("touch").invoke(null));
        Probe.show("fields", () -> {
            Reflection.class.getDeclaredField("small").setByte(null, (byte) -100);
            Reflection.class.getDeclaredField("text").set(null, "b");
            return small + text + Reflection.class.getDeclaredField("letter").getInt(new Reflection());
        });
        Probe.run("final", () -> Reflection.class.getDeclaredField("FIXED").set(null, 1));
        arrays();
        unsafe();
    }
}
