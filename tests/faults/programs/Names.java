import java.net.*;
import java.util.*;

/** Puts markup and control characters wherever a program can. The test renames each Qqqqqqqq. */
public class Names {
    static final String TEXT = "<b>&amp;%s%n{0}\"\\\0\1\u001b[2J\r\n\t\u202e\u2028\ud800\uffff</i";

    static class Qqqqqqqq extends RuntimeException {
        static String sQqqqqqqq = TEXT;
        char fQqqqqqqq = '\ud800';

        Qqqqqqqq() {
            super(TEXT + "x".repeat(100_000));
        }
    }

    static synchronized void hold() {
        throw new Qqqqqqqq();
    }

    public static void main(String[] args) throws Exception {
        Thread.currentThread().setName(TEXT);
        ClassLoader loader = new URLClassLoader(TEXT, new URL[0], Names.class.getClassLoader());
        Class.forName("Names", true, loader);
        Object[] vQqqqqqqq = {TEXT, new StringBuilder(TEXT), Map.of(TEXT, '\0'), TEXT.toCharArray()};
        Qqqqqqqq kept = new Qqqqqqqq();
        System.out.println(TEXT + "<b>&amp;%s%n{0}"); // TEXT clears the screen half way.
        System.out.write(new byte[] {(byte) 0xff, 0, (byte) 0xe4, '\n'});
        System.gc();
        hold();
    }
}
