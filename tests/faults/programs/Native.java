/** Busy for half a second, and then in a native method. */
public class Native {
    static native void call();

    public static void main(String[] args) {
        System.loadLibrary("lib");
        for (long start = System.nanoTime(); System.nanoTime() - start < 500_000_000; ) {}
        System.out.println("calling");
        call();
    }
}
