import java.util.*;
import java.util.concurrent.locks.LockSupport;

/** Programs that never finish by themselves. The argument chooses one. */
public class Endless {
    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    static void startDaemon() {
        Thread thread = new Thread(LockSupport::park);
        thread.setDaemon(true);
        thread.start();
    }

    static void throwAndCatch() {
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException expected) {
        }
    }

    public static void main(String[] args) {
        List<Object> kept = new ArrayList<>();
        StringBuilder text = new StringBuilder("x");
        for (long i = 0; ; i++) {
            switch (args[0]) {
                case "lines" -> System.out.println("line " + i);
                case "one-line" -> System.out.print("0123456789".repeat(100));
                case "recursion" -> recurse(0);
                case "arrays" -> kept.add(new int[100_000]);
                case "objects" -> kept = new ArrayList<>(List.of(kept));
                case "text" -> text.append(text);
                case "threads" -> startDaemon();
                case "throws" -> throwAndCatch();
                default -> {}
            }
        }
    }
}
