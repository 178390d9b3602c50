/** Prints its process id, and then more than anybody reads. */
public class Flood {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.print("hook ran")));
        System.out.println(ProcessHandle.current().pid());
        while (true)
            System.out.println("x".repeat(10_000));
    }
}
