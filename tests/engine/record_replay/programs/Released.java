import java.net.*;
import java.nio.MappedByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

import static java.nio.file.StandardOpenOption.*;

/** Gives things up and takes them again at once. Ends with a port, a lock and a mapping in hand. */
public class Released {
    static MappedByteBuffer map;
    static ServerSocket server;
    static FileLock lock;
    static long sum;

    public static void main(String[] args) throws Exception {
        FileChannel file = FileChannel.open(Path.of(args[0]), CREATE, READ, WRITE);
        map = file.map(FileChannel.MapMode.READ_WRITE, 0, 4096);
        lock = file.lock();

        InetAddress loopback = InetAddress.getLoopbackAddress();
        server = new ServerSocket(0, 1, loopback);
        int port = server.getLocalPort(), failures = 0;
        for (int i = 0; i < 400; i++) {
            sum += map.put(i, (byte) i).get(i);
            server.close();
            try {
                server = new ServerSocket(port, 1, loopback);
            } catch (BindException e) {
                failures++;
            }
        }
        System.out.println(failures + " failures");
        System.err.print(port);
    }
}
