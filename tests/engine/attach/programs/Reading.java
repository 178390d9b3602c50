/** Waits for input where the machine cannot see it: inside the C library. */
public class Reading {
    static native int readCharacter();

    public static void main(String[] args) {
        System.loadLibrary("reading");
        System.out.println(ProcessHandle.current().pid());
        int character = readCharacter();
        System.out.println("got " + character);
    }
}
