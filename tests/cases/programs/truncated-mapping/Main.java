import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;

/** Every way to touch a mapped file whose end has been cut off. */
public class Main {
    static final int SIZE = 1 << 20, KEPT = 1 << 16, GONE = 500_000;
    static long sink;

    // HotSpot throws some time after the access, at the latest when the thread next calls the VM.
    static void attempt(String what, Runnable access) throws Exception {
        try {
            access.run();
            Thread.sleep(1);
            System.out.println(what + ": done");
        } catch (InternalError e) {
            System.out.println(what + ": InternalError");
        }
    }

    static int swap(ByteBuffer map, int at) {
        int old = map.getInt(at);
        map.putInt(at, old + at);
        return old;
    }

    public static void main(String[] args) throws Exception {
        Path file = Files.createFile(Path.of("map.bin"));
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            Files.delete(file);
            MappedByteBuffer map = channel.map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
            ByteBuffer direct = ByteBuffer.allocateDirect(4096);
            IntBuffer bigEndian = map.asIntBuffer();
            channel.truncate(KEPT);

            attempt("what is left", () -> map.put(KEPT - 1, map.get(0)));
            attempt("get", () -> sink += map.get(GONE));
            attempt("put", () -> map.putLong(GONE, 1));
            attempt("get across the end", () -> map.get(KEPT - 100, new byte[4096]));
            attempt("put across the end", () -> map.put(KEPT - 100, new byte[4096]));
            attempt("copy out", () -> direct.put(0, map, GONE, 4096));
            attempt("copy in", () -> map.put(GONE, direct, 0, 4096));
            attempt("swapped get", () -> bigEndian.get(GONE / 4, new int[1000]));
            attempt("swapped put", () -> bigEndian.put(GONE / 4, new int[1000]));

            for (int i = 0; i < 30_000; i++)
                swap(map, i % 1000 * 4);
            attempt("compiled", () -> sink += swap(map, GONE));

            channel.write(ByteBuffer.allocate(1), SIZE - 1);
            attempt("grown again", () -> map.putLong(GONE, map.getLong(GONE) + 1));

            // Swapping copies that overlap, in both directions.
            IntBuffer littleEndian = map.duplicate().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
            littleEndian.put(3, bigEndian, 0, 900);
            littleEndian.put(0, bigEndian, 5, 900);
            System.out.println(map.slice(0, 4000).hashCode());
        }
    }
}
