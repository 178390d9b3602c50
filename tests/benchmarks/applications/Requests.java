import java.io.*;
import java.net.*;

/** The client of the two servers: a few threads, each with one connection on this machine. */
class Requests {
    static long send(int port, int count) throws InterruptedException {
        long[] checksums = new long[4];
        Thread[] clients = new Thread[checksums.length];
        for (int i = 0; i < clients.length; i++) {
            int number = i;
            clients[i] = new Thread(() -> checksums[number] = converse(port, count / clients.length));
            clients[i].start();
        }
        for (Thread client : clients) {
            client.join();
        }
        return java.util.Arrays.stream(checksums).sum();
    }

    private static long converse(int port, int count) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setTcpNoDelay(true);
            var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), "ISO-8859-1"));
            long checksum = 0;
            for (int i = 0; i < count; i++) {
                socket.getOutputStream().write(("GET /squares?n=" + i % 50 + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes());
                while (!in.readLine().isEmpty()) {}
                checksum += in.readLine().hashCode();
            }
            return checksum;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** What both servers answer: one line. */
    static byte[] squares(String count) {
        return (java.util.stream.IntStream.range(0, Integer.parseInt(count)).mapToObj(i -> i * i).toList() + "\n").getBytes();
    }
}
