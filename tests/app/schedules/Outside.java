import java.io.File;
import java.io.FileInputStream;
import java.io.FileWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;

/** Deals with the world outside, or ends, in the way that its argument names. */
class Outside {
  static void read() throws Exception {
    FileInputStream file = new FileInputStream("data");
    FileInputStream input = new FileInputStream(java.io.FileDescriptor.in);
    String before = "" + (char) input.read() + (char) file.read();
    Threads.together(() -> {
      String after = "" + (char) input.read() + (char) file.read();
      // None of these may differ between exploring and repeating.
      System.out.println(before + " " + after + " " + Math.random() + " " + "".getClass().hashCode());
    });
  }

  static void pipe() throws Exception {
    Pipe pipe = Pipe.open();
    pipe.sink().write(ByteBuffer.allocate(1));
    Threads.together(() -> System.out.println(pipe.source().read(ByteBuffer.allocate(8))));
  }

  static void append() throws Exception {
    try (FileWriter log = new FileWriter("log", true)) {
      Threads.together(() -> log.write("!"));
    }
  }

  /** Threads that are queued for a monitor may enter it in any order. */
  static synchronized void queue() {
    for (String name : new String[] {"first ", "second "}) {
      Thread thread = new Thread(() -> {
        synchronized (Outside.class) {
          System.out.print(name);
        }
      });
      thread.start();
      while (thread.getState() != Thread.State.BLOCKED) Thread.yield();
    }
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "read" -> read();
      case "pipe" -> pipe();
      case "queue" -> queue();
      case "append" -> append();
      case "delete" -> Threads.together(() -> new File("data").delete());
      case "move" -> Threads.together(() -> Files.move(Path.of("data"), Path.of("log")));
      case "listen" -> Threads.together(
          () -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close());
      case "spawn" -> Threads.together(() -> new ProcessBuilder("touch", "log").start().waitFor());
      case "load" -> Threads.together(() -> System.loadLibrary("squares"));
      case "pool" -> Executors.newSingleThreadExecutor().execute(() -> System.out.println("done"));
      case "loop" -> Threads.together(() -> {
        for (;;) Thread.sleep(1000);
      });
      default -> System.exit(3);
    }
  }
}
