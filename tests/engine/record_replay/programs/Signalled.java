/** Has a child send it a signal while it computes, sleeps or reads. */
public class Signalled {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        Process sender = new ProcessBuilder("sh", "-c", "kill -" + args[0] + " $PPID; exec cat").start();
        switch (args[1]) {
            case "sleep" -> Thread.sleep(Long.MAX_VALUE);
            case "read" -> sender.getInputStream().read();
            default -> { while (true); }
        }
    }
}
