import java.io.OutputStream;
import java.nio.channels.Pipe;
import java.util.zip.DeflaterOutputStream;

/** Small jobs that depend on the host's limits, or on its JDK. */
public class Host {
    static native void callUnknown();

    static long sum;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "heap" -> System.out.println(Runtime.getRuntime().maxMemory() >> 20);
            case "count" -> {
                for (int i = 0; i < 2_000_000; i++)
                    sum += i;
                System.out.println(sum);
            }
            case "libraries" -> {
                Pipe.open().sink().close();
                new DeflaterOutputStream(OutputStream.nullOutputStream()).close();
                System.out.println("loaded");
            }
            default -> {
                System.load(args[0]);
                System.out.println("loaded");
                callUnknown();
            }
        }
    }
}
