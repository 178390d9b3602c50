import java.util.*;

/** Prints the bytes that are still live after some everyday uses of the library. */
public class Leftovers {
    public static void main(String[] args) {
        String.format("%5.2f %s", 1.5, new Date(0));
        new Scanner("5").nextInt();
        new java.text.DecimalFormat("#.00").format(1.0);
        System.gc();
        System.out.println(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }
}
