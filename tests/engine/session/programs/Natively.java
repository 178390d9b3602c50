import java.lang.reflect.Array;
import java.util.Arrays;

/** Has native methods write its fields and elements. The tests name these lines by number. */
public class Natively {
    static byte[] bytes = new byte[64];
    static char[] chars = new char[2];
    static Object[] things = new Object[2];
    static Natively self = new Natively();
    static long total = 1;
    int value = 1;

    native void scribble(Object[] things, byte[] onlyRead);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("nested");
        Arrays.fill(bytes, (byte) 1); Arrays.fill(chars, 'a'); Arrays.fill(things, "");
        try (var zeros = new java.io.FileInputStream("/dev/zero")) {
            zeros.read(bytes, 1, 2); }
        Array.setByte(bytes, 2, (byte) 2);
        new ProcessBuilder("sh", "-c", "sleep 0.1; echo").start().getInputStream().read(bytes, 3, 1);
        java.nio.ByteBuffer.allocateDirect(32).get(bytes, 16, 32);
        "b".getChars(0, 1, chars, 1);
        Array.set(things, 0, "set");
        self.scribble(things, bytes);
    }
}
