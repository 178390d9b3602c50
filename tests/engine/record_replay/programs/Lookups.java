import java.net.InetAddress;
import java.nio.file.*;
import java.util.concurrent.*;

/** With resolver.c preloaded, each look-up waits until main has written to the FIFO "answer". */
public class Lookups {
    static void answer(Callable<Object> lookup) throws Exception {
        FutureTask<Object> task = Blocking.spawn(lookup);
        Files.write(Path.of("answer"), new byte[1]);
        System.out.println(task.get());
    }

    public static void main(String[] args) throws Exception {
        Waits.fifo("answer");
        answer(() -> InetAddress.getByName("localhost"));
        answer(() -> InetAddress.getByAddress(new byte[] {127, 0, 0, 1}).getHostName());
        answer(() -> FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName("root"));
    }
}
