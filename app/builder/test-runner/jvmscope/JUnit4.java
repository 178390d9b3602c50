package jvmscope;

import java.util.HashSet;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs tests with JUnit 4, which also knows JUnit 3's. */
final class JUnit4 extends RunListener {
    private final Report report;
    private final Set<Description> reported = new HashSet<>();

    private JUnit4(Report report) {
        this.report = report;
    }

    static void run(Class<?> testClass, String method, Report report) {
        JUnitCore core = new JUnitCore();
        core.addListener(new JUnit4(report));
        Request all = Request.aClass(testClass);
        core.run(method == null ? all : all.filterWith(new MethodFilter(method)));
    }

    private static String title(Description test) {
        return Report.title(test.getClassName(), test.getMethodName());
    }

    @Override
    public void testFailure(Failure failure) {
        reported.add(failure.getDescription());
        report.fail(title(failure.getDescription()), failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        reported.add(failure.getDescription());
        report.skip(title(failure.getDescription()));
    }

    @Override
    public void testIgnored(Description test) {
        report.skip(title(test));
    }

    @Override
    public void testFinished(Description test) {
        if (!reported.remove(test))
            report.pass(title(test));
    }

    /** A parameterized method runs as adds[0], adds[1] and so on. */
    private static final class MethodFilter extends Filter {
        private final String method;

        MethodFilter(String method) {
            this.method = method;
        }

        @Override
        public boolean shouldRun(Description test) {
            for (Description child : test.getChildren())
                if (shouldRun(child))
                    return true;
            String name = test.getMethodName();
            return name != null && (name.equals(method) || name.startsWith(method + "["));
        }

        @Override
        public String describe() {
            return method;
        }
    }
}
