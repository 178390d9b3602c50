import java.nio.ByteBuffer;
import java.util.*;

/** Keeps direct buffers until there is no room for another. */
public class Buffers {
    static void report(int count, Error error) {
        System.out.println(count + " " + error);
    }

    public static void main(String[] args) {
        List<ByteBuffer> kept = new ArrayList<>();
        try {
            while (true)
                kept.add(ByteBuffer.allocateDirect(1 << 20));
        } catch (OutOfMemoryError error) {
            report(kept.size(), error);
        }
    }
}
