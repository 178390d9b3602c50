/** Has a child send it a signal while it computes, sleeps, reads or opens a FIFO. */
public class Signalled {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        if (args[1].equals("open"))
            Waits.fifo("fifo");
        Process sender = new ProcessBuilder("sh", "-c", "kill -" + args[0] + " $PPID; exec cat").start();
        switch (args[1]) {
            case "sleep" -> Thread.sleep(Long.MAX_VALUE);
            case "read" -> sender.getInputStream().read();
            case "open" -> new java.io.FileInputStream("fifo");
            default -> { while (true); }
        }
    }
}
