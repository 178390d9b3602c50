import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.concurrent.*;

/** Each part hangs if a thread that waits for input or output stalls the others. */
public class Blocking {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final int LARGE = 8 << 20; // more than any pipe or socket buffers

    static <T> FutureTask<T> spawn(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    static void sockets() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
            FutureTask<Long> received = spawn(() -> {
                try (Socket peer = server.accept()) {
                    long count = peer.getInputStream().transferTo(OutputStream.nullOutputStream());
                    peer.getOutputStream().write(42);
                    return count;
                }
            });
            try (Socket client = new Socket(LOOPBACK, server.getLocalPort())) {
                client.setSoTimeout(20);
                report("timeout", () -> client.getInputStream().read());
                client.setSoTimeout(0);
                client.getOutputStream().write(new byte[LARGE]);
                client.shutdownOutput();
                System.out.println(client.getInputStream().read() + " after " + received.get());
            }
            FutureTask<Socket> accepting = spawn(server::accept);
            Thread.sleep(20);
            server.close();
            report("closed under accept", accepting::get);
            report("refused", () -> new Socket(LOOPBACK, server.getLocalPort()));
        }
    }

    static void datagrams() throws Exception {
        try (DatagramSocket socket = new DatagramSocket(0, LOOPBACK)) {
            DatagramPacket packet = new DatagramPacket(new byte[9000], 9000);
            FutureTask<Integer> length = spawn(() -> {
                socket.receive(packet);
                return packet.getLength();
            });
            Thread.sleep(10);
            socket.send(new DatagramPacket(new byte[6000], 6000, socket.getLocalSocketAddress()));
            System.out.println("datagram of " + length.get());
        }
    }

    static void channels() throws Exception {
        Pipe pipe = Pipe.open();
        FutureTask<Long> written = spawn(() -> pipe.sink().write(
                new ByteBuffer[] {ByteBuffer.allocateDirect(100_000), ByteBuffer.allocate(100_000)}));
        ByteBuffer all = ByteBuffer.allocateDirect(200_000);
        while (all.hasRemaining())
            pipe.source().read(all);
        System.out.println("piped " + written.get());

        FutureTask<Integer> reading = new FutureTask<>(() -> pipe.source().read(all.clear()));
        Thread reader = new Thread(reading);
        reader.start();
        Thread.sleep(20);
        reader.interrupt();
        report("interrupted read", reading::get);
    }

    static void selectors() throws Exception {
        Pipe pipe = Pipe.open();
        try (Selector selector = Selector.open()) {
            pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            System.out.println("empty " + pipe.source().read(ByteBuffer.allocate(1)) + ", selected "
                    + selector.select(10));
            spawn(selector::wakeup);
            System.out.println("woken " + selector.select());
            spawn(() -> pipe.sink().write(ByteBuffer.allocate(1)));
            System.out.println("ready " + selector.select());
        }
    }

    static void transfers() throws Exception {
        Path file = Files.write(Path.of("large"), new byte[1 << 20]);
        Pipe pipe = Pipe.open();
        FutureTask<Integer> read =
                spawn(() -> Channels.newInputStream(pipe.source()).readAllBytes().length);
        try (FileChannel in = FileChannel.open(file); Pipe.SinkChannel out = pipe.sink()) {
            for (long done = 0; done < in.size(); )
                done += in.transferTo(done, in.size() - done, out);
            System.out.println("mapped " + in.map(FileChannel.MapMode.READ_ONLY, 0, 8).getLong());
        }
        System.out.println("transferred " + read.get());
    }

    static void watching() throws Exception {
        Path folder = Files.createDirectory(Path.of("watched"));
        try (WatchService service = FileSystems.getDefault().newWatchService()) {
            folder.register(service, StandardWatchEventKinds.ENTRY_CREATE);
            spawn(() -> Files.createFile(folder.resolve("new")));
            System.out.println("saw " + service.take().pollEvents().get(0).context());
        }
    }

    static void processes() throws Exception {
        Process cat = new ProcessBuilder("cat").start();
        FutureTask<Integer> status = spawn(cat::waitFor);
        FutureTask<Integer> echoed = spawn(() -> cat.getInputStream().readAllBytes().length);
        System.out.println("ended early: " + cat.waitFor(20, TimeUnit.MILLISECONDS));
        try (OutputStream in = cat.getOutputStream()) {
            in.write(new byte[1 << 20]);
        }
        System.out.println("cat gave " + echoed.get() + " and " + status.get());

        Process doomed = new ProcessBuilder("sleep", "60").start();
        doomed.destroy();
        System.out.println("destroyed " + doomed.onExit().get().exitValue());
        report("no such program", () -> new ProcessBuilder("./absent").start());
    }

    static void report(String label, Callable<?> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Exception e) {
            Throwable thrown = e instanceof ExecutionException ? e.getCause() : e;
            System.out.println(label + ": " + thrown.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        sockets();
        datagrams();
        channels();
        selectors();
        transfers();
        watching();
        processes();
    }
}
