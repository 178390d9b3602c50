import java.util.ArrayList;
import java.util.List;

/** Keeps one object of every two, and then spins. */
public class Growing {
    static volatile boolean spins = true;

    public static void main(String[] args) {
        System.out.println(ProcessHandle.current().pid());
        List<Growing> kept = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            new Growing();
            kept.add(new Growing());
        }
        System.gc();
        spin(kept);
    }

    static void spin(Object kept) {
        while (spins) {}
    }
}
