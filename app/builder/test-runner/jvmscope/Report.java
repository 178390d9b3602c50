package jvmscope;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Prints a line for each test as it ends, and the totals. */
final class Report {
    private static final String[] HIDDEN_FRAMES = {
        "at org.junit.", "at junit.", "at org.hamcrest.", "at jvmscope.", "at java.base/", "... ",
    };

    // Tests of a program's output replace System.out, and do not always put it back.
    private final PrintStream out = System.out;
    private final String passedLine, failedLine, skippedLine, totalsLine, missingLine;
    private int passed, failed, skipped;

    Report(String[] lines) {
        passedLine = lines[0];
        failedLine = lines[1];
        skippedLine = lines[2];
        totalsLine = lines[3];
        missingLine = lines[4];
    }

    /** As --main names a test, without the package. */
    static String title(String className, String method) {
        String name = className.substring(className.lastIndexOf('.') + 1);
        return method == null ? name : name + "#" + method;
    }

    synchronized void pass(String test) {
        passed++;
        out.println(passedLine.replace("{test}", test));
    }

    synchronized void skip(String test) {
        skipped++;
        out.println(skippedLine.replace("{test}", test));
    }

    synchronized void fail(String test, Throwable cause) {
        failed++;
        out.println(failedLine.replace("{test}", test));
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        for (String line : trace.toString().split("\n"))
            if (!isHidden(line))
                out.println("    " + line.replace("\t", "    "));
    }

    private static boolean isHidden(String line) {
        for (String start : HIDDEN_FRAMES)
            if (line.startsWith("\t") && line.strip().startsWith(start))
                return true;
        return false;
    }

    void lack(String missing) {
        System.err.println(missingLine.replace("{missing}", missing));
    }

    synchronized boolean finish() {
        out.println(totalsLine.replace("{passed}", "" + passed)
                        .replace("{failed}", "" + failed)
                        .replace("{skipped}", "" + skipped));
        return failed == 0 && passed + skipped > 0;
    }
}
