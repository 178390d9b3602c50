package jvmscope;

import java.util.Arrays;

/**
 * The main class of a run of JUnit tests. It runs in jvmscope's machine, with the program's own
 * JUnit, and exits with status 0 if some test was found and none failed.
 *
 * <p>Its arguments are the frameworks ("junit4", "jupiter" or both), the class, the method or ""
 * for all of them, and then the words of the report in the user's language.
 */
public final class TestRunner {
    /** The start of a class's name, and the jar that has it. */
    private static final String[][] JARS = {
        {"org.junit.jupiter.engine.", "junit-jupiter-engine"},
        {"org.junit.jupiter.params.", "junit-jupiter-params"},
        {"org.junit.jupiter.api.", "junit-jupiter-api"},
        {"org.junit.platform.engine.", "junit-platform-engine"},
        {"org.junit.platform.commons.", "junit-platform-commons"},
        {"org.opentest4j.", "opentest4j"},
        {"org.junit.runner.", "junit"},
        {"org.hamcrest.", "hamcrest-core"},
    };

    private static void run(String frameworks, String className, String method, Report report)
        throws Throwable {
        Class<?> testClass = Class.forName(className, false, ClassLoader.getSystemClassLoader());
        if (frameworks.contains("junit4"))
            JUnit4.run(testClass, method, report);
        if (frameworks.contains("jupiter"))
            Jupiter.run(testClass, method, report);
    }

    /** The jar or class whose absence caused a failure, or null. */
    private static String findMissing(Throwable failure) {
        while (failure != null && !(failure instanceof ClassNotFoundException))
            failure = failure.getCause();
        if (failure == null)
            return null;
        for (String[] jar : JARS)
            if (failure.getMessage().startsWith(jar[0]))
                return jar[1] + ".jar";
        return failure.getMessage();
    }

    public static void main(String[] args) throws Throwable {
        Report report = new Report(Arrays.copyOfRange(args, 3, args.length));
        try {
            run(args[0], args[1], args[2].isEmpty() ? null : args[2], report);
        } catch (ReflectiveOperationException | LinkageError failure) {
            String missing = findMissing(failure);
            if (missing == null)
                throw failure;
            report.lack(missing);
            System.exit(1);
        }
        // A test may have left threads running.
        System.exit(report.finish() ? 0 : 1);
    }
}
