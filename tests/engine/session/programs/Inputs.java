import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.*;
import java.security.SecureRandom;
import java.util.*;
import java.util.zip.*;

/** Keeps its inputs in statics, where a replay that got something else shows. */
public class Inputs {
    static long time, random, nested, piped, unzipped;
    static String line;

    static native long descend(int depth);
    static native void crash();

    /** Called from C, and calls C again. At the bottom it does enough work to be forked in. */
    static long fromC(int depth) throws InterruptedException {
        if (depth > 0)
            return descend(depth - 1);
        for (int i = 0; i < 50000; i++)
            nested += i % 5000 == 0 ? System.nanoTime() : i;
        Thread.sleep(1);
        return nested;
    }

    static void zip(Path file) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(Long.toString(random).repeat(100).getBytes());
        }
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            unzipped = Arrays.hashCode(in.readAllBytes());
        }
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("nested");
        if (args.length == 0)
            crash();
        Pipe pipe = Pipe.open();
        Thread reader = new Thread(() -> {
            try {
                ByteBuffer bytes = ByteBuffer.allocate(8);
                pipe.source().read(bytes);
                piped = bytes.getLong(0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        reader.start();

        time = System.currentTimeMillis();
        random = new SecureRandom().nextLong();
        nested += descend(3);
        zip(Path.of(args[0], "random.gz"));
        Files.writeString(Path.of(args[0], "visits"), "once", StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        line = new BufferedReader(new InputStreamReader(System.in)).readLine();
        System.gc();
        pipe.sink().write(ByteBuffer.allocate(8).putLong(0, random));
        reader.join();
        System.out.println(line + " " + (piped == random));
    }
}
