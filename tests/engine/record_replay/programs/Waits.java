import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;

import static java.nio.file.StandardOpenOption.*;

/** Waits that no descriptor tells of, and waits whose descriptor is closed meanwhile. */
public class Waits extends Blocking {
    static Path fifo(String name) throws Exception {
        new ProcessBuilder("mkfifo", name).start().waitFor();
        return Path.of(name);
    }

    /** Starts the work, and returns once it is in the native method in which it waits. */
    static <T> FutureTask<T> blockedIn(String method, Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        for (int seen = 0; seen < 3; Thread.sleep(3)) {
            StackTraceElement[] stack = thread.getStackTrace();
            boolean isThere = stack.length > 0 && stack[0].isNativeMethod()
                    && stack[0].getMethodName().toLowerCase().contains(method);
            seen = isThere ? seen + 1 : 0;
            if (task.isDone())
                throw new IllegalStateException("did not wait, but gave " + task.get());
        }
        return task;
    }

    static void fifos() throws Exception {
        Path fifo = fifo("fifo");
        FutureTask<Integer> read = blockedIn("open", () -> {
            try (InputStream in = new FileInputStream(fifo.toFile())) {
                return in.read();
            }
        });
        Files.write(fifo, new byte[] {7});
        System.out.println("FIFO gave " + read.get());

        FutureTask<Path> written = blockedIn("open", () -> Files.write(fifo, new byte[200_000]));
        try (InputStream in = new FileInputStream(fifo.toFile())) {
            System.out.println("FIFO gave " + in.transferTo(OutputStream.nullOutputStream()));
        }
        written.get();
    }

    /** The closed descriptor's number goes to another file, which the waiting call must not touch. */
    static void closedMeanwhile() throws Exception {
        Path fifo = fifo("held"), other = Files.writeString(Path.of("other"), "wrong");
        try (RandomAccessFile both = new RandomAccessFile(fifo.toFile(), "rw")) {
            InputStream in = new FileInputStream(fifo.toFile());
            FutureTask<Integer> read = blockedIn("read", in::read);
            in.close();
            try (InputStream reused = new FileInputStream(other.toFile())) {
                both.write('r');
                System.out.println("held read " + read.get() + ", the other file " + reused.read());
            }

            FileOutputStream out = new FileOutputStream(fifo.toFile());
            FutureTask<Object> written = blockedIn("write", () -> {
                out.write(new byte[200_000]);
                return null;
            });
            out.close();
            try (OutputStream reused = new FileOutputStream(other.toFile())) {
                both.readFully(new byte[200_000]);
                written.get();
                System.out.println("held write; the other file has " + Files.size(other));
            }
        }

        Process child = new ProcessBuilder("sleep", "60").start();
        FutureTask<Integer> output = blockedIn("read", child.getInputStream()::read);
        child.destroy();
        report("destroyed while read", output::get);
    }

    static void locks() throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Process holder = new ProcessBuilder(java.toString(), "-Xshare:auto", "-XX:+UseSerialGC", "-cp",
                System.getProperty("java.class.path"), "Waits", "hold").start();
        holder.getInputStream().read();

        FileChannel closed = FileChannel.open(Path.of("locked"), WRITE);
        FutureTask<FileLock> abandoned = blockedIn("lock", closed::lock);
        closed.close();
        report("closed under lock", abandoned::get);

        try (FileChannel channel = FileChannel.open(Path.of("locked"), WRITE)) {
            System.out.println("tried " + channel.tryLock());
            FutureTask<FileLock> lock = blockedIn("lock", channel::lock);
            holder.getOutputStream().close();
            System.out.println("locked " + lock.get().isValid());
            channel.force(true);
        }
    }

    static void holdLock() throws Exception {
        try (FileChannel channel = FileChannel.open(Path.of("locked"), CREATE, WRITE)) {
            channel.lock();
            System.out.println();
            System.in.read();
        }
    }

    static void fullBacklog() throws Exception {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of("socket");
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address, 1)) {
            List<SocketChannel> queued = List.of(SocketChannel.open(address), SocketChannel.open(address));
            FutureTask<SocketChannel> third = blockedIn("connect", () -> SocketChannel.open(address));
            server.accept().close();
            System.out.println("connected " + third.get().isConnected() + " after " + queued.size());
        }
    }

    static void lingering() throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(new InetSocketAddress(LOOPBACK, 0));
                SocketChannel client = SocketChannel.open(server.getLocalAddress());
                SocketChannel peer = server.accept()) {
            client.configureBlocking(false);
            long sent = 0;
            for (int count; (count = client.write(ByteBuffer.allocate(1 << 16))) > 0; )
                sent += count;
            client.configureBlocking(true);
            client.setOption(StandardSocketOptions.SO_LINGER, 600);
            FutureTask<Object> closed = blockedIn("close", () -> {
                client.close();
                return null;
            });
            long received = Channels.newInputStream(peer).transferTo(OutputStream.nullOutputStream());
            closed.get();
            System.out.println("lingered " + (received == sent));
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            holdLock();
            return;
        }
        fifos();
        closedMeanwhile();
        locks();
        fullBacklog();
        lingering();
        Path never = fifo("never");
        blockedIn("open", () -> Files.newInputStream(never)); // must not keep the run from ending
    }
}
