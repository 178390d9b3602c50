import java.io.*;
import java.net.*;

public class Main {
    public static void main(String[] args) throws Exception {
        InetAddress here = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, here)) {
            Thread echo = new Thread(() -> {
                try (Socket client = server.accept();
                        PrintWriter out = new PrintWriter(client.getOutputStream(), true)) {
                    new BufferedReader(new InputStreamReader(client.getInputStream()))
                            .lines()
                            .forEach(line -> out.println("echo " + line));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            echo.start();
            try (Socket socket = new Socket(here, server.getLocalPort())) {
                BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
                for (String line : new String[] {"hello", "再见"}) {
                    socket.getOutputStream().write((line + "\n").getBytes());
                    System.out.println(in.readLine());
                }
            }
            echo.join();
        }
        try (DatagramSocket socket = new DatagramSocket(0, here)) {
            socket.send(new DatagramPacket("ping".getBytes(), 4, here, socket.getLocalPort()));
            DatagramPacket packet = new DatagramPacket(new byte[16], 16);
            socket.receive(packet);
            System.out.println(new String(packet.getData(), 0, packet.getLength()));
        }
    }
}
