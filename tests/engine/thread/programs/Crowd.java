import java.nio.file.*;

/** As many threads as the argument says, all alive at once. Prints the peak memory in kilobytes. */
public class Crowd {
    static final Object DOOR = new Object();
    static int passed;

    static void gathered() {}

    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[Integer.parseInt(args[0])];
        synchronized (DOOR) {
            for (int i = 0; i < threads.length; i++) {
                threads[i] = new Thread(() -> {
                    synchronized (DOOR) {
                        passed++;
                    }
                });
                threads[i].start();
            }
            for (Thread thread : threads)
                while (thread.getState() != Thread.State.BLOCKED)
                    Thread.yield();
            gathered();
        }
        for (Thread thread : threads)
            thread.join();
        for (String line : Files.readAllLines(Path.of("/proc/self/status")))
            if (line.startsWith("VmHWM:"))
                System.out.println(line.replaceAll("\\D", "") + " " + passed);
    }
}
