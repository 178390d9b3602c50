import java.lang.invoke.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ConcurrentHashMap;

/** What machine code does in fewer instructions than the graph has nodes, or without a call. */
public class Selection {
    static long total;
    static Object last;
    int count;
    Object held;

    static final VarHandle TOTAL, LAST, COUNT, HELD;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            TOTAL = lookup.findStaticVarHandle(Selection.class, "total", long.class);
            LAST = lookup.findStaticVarHandle(Selection.class, "last", Object.class);
            COUNT = lookup.findVarHandle(Selection.class, "count", int.class);
            HELD = lookup.findVarHandle(Selection.class, "held", Object.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int choose(int key) {
        int result = 0;
        switch (key) {
            case -3: result++;
            case -2: return result + 10;
            case 0, 1, 2, 9, 10, 11, 12: result = key * 7; break;
            case 4: result = 40;
            case 5: result += 5; break;
            case 6, 14, 15, 16, 17, 18, 20: return -1;
            default: result = key;
        }
        switch (key * 50_000_000) {
            case Integer.MIN_VALUE: return 1;
            case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19: return result + 2;
            case 100_000_000: return 3;
            default: return result;
        }
    }

    static int measure(Object thing) {
        if (thing instanceof String) return ((String) thing).indexOf('7', 1);
        if (!(thing instanceof Number)) return thing == null ? 0 : thing.getClass().getName().length();
        return ((Number) thing).intValue();
    }

    static int cast(Object thing) {
        try {
            return ((String) thing).length();
        } catch (NullPointerException e) {
            return -1;
        } catch (ClassCastException e) {
            return -2;
        }
    }

    static long access(Selection holder, ByteBuffer bytes, int i) {
        TOTAL.set((long) TOTAL.get() - i * 0x123456789L);
        COUNT.set(holder, (int) COUNT.get(holder) - i);
        last = holder.held = i % 3 == 0 ? null : "n" + i;
        bytes.putLong(0, total).putInt(8, -i).putShort(12, (short) (i * 999)).putChar(14, (char) -i);
        return bytes.getLong(8) + bytes.getInt(4) + bytes.getShort(12) + bytes.getChar(14) + bytes.getInt(3)
                + holder.count + measure(LAST.get()) + measure(HELD.getVolatile(holder));
    }

    public static void main(String[] args) {
        Selection holder = new Selection();
        ByteBuffer bytes = ByteBuffer.allocate(16);
        ConcurrentHashMap<Integer, Object> things = new ConcurrentHashMap<>();
        long sum = 0;
        for (int i = 0; i < 600; i++) {
            byte[] text = {'a', '7', (byte) (i % 128 + i / 500)};
            things.put(i % 40, i < 200 ? new String(text, StandardCharsets.UTF_8) : i < 400 ? (Object) i : text);
            sum = sum * 31 + choose(i % (i / 20 + 1) - 5) + measure(things.get(i % 50)) + access(holder, bytes, i);
            sum += cast(things.get(i % 45));
            if (i % 100 == 99) System.out.println(sum);
        }
    }
}
