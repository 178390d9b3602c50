import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;

/** Code that is compiled on an assumption, and then the end of each assumption. */
public class Recompiled {
    static int sum(int[] values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
        }
        return sum;
    }

    /** Its limit lies beyond the array, but it never gets that far. */
    static int find(int[] values, int limit) {
        for (int i = 0; i < limit; i++) {
            if (values[i] == 1) {
                return i;
            }
        }
        return -1;
    }

    static int pairs(int[] values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i += 2) {
            sum += values[i + 1];
        }
        return sum;
    }

    static class Late {
        static int base = 1;

        static {
            for (int i = 0; i < 100; i++) {
                base += early();
            }
        }
    }

    static int early() {
        return Late.base & 1;
    }

    static int read(ByteBuffer buffer) {
        return buffer.getInt(0);
    }

    public static void main(String[] args) throws Throwable {
        int[] values = new int[50];
        values[40] = 1;
        long total = Late.base;
        for (int round = 0; round < 300; round++) {
            try {
                total += sum(values, round == 100 ? 51 : 50);
            } catch (ArrayIndexOutOfBoundsException e) {
                total += 1000;
            }
            total += find(values, 99) + pairs(values, 50) + early();
        }
        ByteBuffer[] buffers = {ByteBuffer.allocate(8), ByteBuffer.allocateDirect(8)};
        for (int round = 0; round < 600; round++) {
            total += read(buffers[round / 300]) + Handles.first();
        }
        for (int round = 0; round < 200; round++) {
            total += Handles.second();
        }
        System.out.println(total);
    }

    /** The library gives a handle a form of its own after 127 calls. */
    static class Handles {
        static final MethodHandle FIRST, SECOND;

        static {
            try {
                FIRST = MethodHandles.lookup()
                        .findStatic(Recompiled.class, "early", MethodType.methodType(int.class));
                SECOND = MethodHandles.constant(int.class, 2);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        static int first() throws Throwable {
            return (int) FIRST.invokeExact();
        }

        static int second() throws Throwable {
            return (int) SECOND.invokeExact();
        }
    }
}
