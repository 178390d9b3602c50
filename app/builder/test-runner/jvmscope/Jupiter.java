package jvmscope;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * Runs tests with JUnit 5's Jupiter engine. Projects seldom have JUnit's launcher, since IDEs bring
 * their own, so this stands in for it: it is the engine's request, configuration and listener. It
 * works by reflection, because those interfaces grow from one version to the next.
 */
final class Jupiter implements InvocationHandler {
    private static final String PLATFORM = "org.junit.platform.engine.";

    private final Report report;
    private final List<Object> selectors = new ArrayList<>();
    private final Properties configuration = new Properties();

    private Jupiter(Report report) {
        this.report = report;
    }

    static void run(Class<?> testClass, String method, Report report) throws Exception {
        Jupiter launcher = new Jupiter(report);
        launcher.configure();
        launcher.select(testClass, method);
        Object engine = Class.forName("org.junit.jupiter.engine.JupiterTestEngine")
                            .getConstructor()
                            .newInstance();
        Object id = call("UniqueId", null, "forEngine", "junit-jupiter");
        Object request = launcher.standIn(type("EngineDiscoveryRequest"));
        Object tests = call("TestEngine", engine, "discover", request, id);
        call("TestDescriptor", tests, "accept", launcher.standIn(type("TestDescriptor$Visitor")));
        call("TestEngine", engine, "execute", launcher.executionRequest(tests));
    }

    private void configure() throws IOException {
        try (InputStream file = ClassLoader.getSystemResourceAsStream("junit-platform.properties")) {
            if (file != null)
                configuration.load(file);
        }
        configuration.putAll(System.getProperties());
    }

    private void select(Class<?> testClass, String name) throws ReflectiveOperationException {
        String factory = "discovery.DiscoverySelectors";
        if (name == null) {
            selectors.add(call(factory, null, "selectClass", testClass));
            return;
        }
        List<Method> methods = new ArrayList<>(List.of(testClass.getMethods()));
        for (Class<?> each = testClass; each != null; each = each.getSuperclass())
            methods.addAll(List.of(each.getDeclaredMethods()));
        for (Method method : methods)
            if (method.getName().equals(name))
                selectors.add(call(factory, null, "selectMethod", testClass, method));
    }

    /** Uses the fullest way to make one that this version has. */
    private Object executionRequest(Object tests) throws ReflectiveOperationException {
        Executable maker = type("ExecutionRequest").getConstructors()[0];
        for (Method method : type("ExecutionRequest").getMethods())
            if (method.getName().equals("create")
                && method.getParameterCount() >= maker.getParameterCount())
                maker = method;
        Class<?>[] types = maker.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++)
            arguments[i] = i == 0 ? tests : standIn(types[i]);
        return maker instanceof Method method ? method.invoke(null, arguments)
                                              : ((Constructor<?>) maker).newInstance(arguments);
    }

    private Object standIn(Class<?> type) throws ReflectiveOperationException {
        if (type.getSimpleName().equals("CancellationToken"))
            return type.getMethod("disabled").invoke(null);
        if (type.isInterface())
            return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this);
        // The request's store of values, whose parent is the session's.
        Constructor<?> store = type.getConstructor(type);
        return store.newInstance(store.newInstance((Object) null));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
        if (method.getDeclaringClass() == Object.class)
            return method.invoke(this, args);
        switch (method.getName()) {
        case "getSelectorsByType":
            List<Object> chosen = new ArrayList<>();
            for (Object selector : selectors)
                if (((Class<?>) args[0]).isInstance(selector))
                    chosen.add(selector);
            return chosen;
        case "getFiltersByType":
            return List.of();
        case "get":
            if (args.length > 1)
                break;
            return Optional.ofNullable(configuration.getProperty((String) args[0]));
        case "getBoolean":
            String value = configuration.getProperty((String) args[0]);
            return Optional.ofNullable(value == null ? null : Boolean.valueOf(value));
        case "keySet":
            return configuration.stringPropertyNames();
        case "visit":
            return call("TestDescriptor", args[0], "prune");
        case "executionSkipped":
            skipped(args[0]);
            return null;
        case "executionFinished":
            finished(args[0], args[1]);
            return null;
        default:
            if (method.getReturnType().getName().startsWith(PLATFORM))
                return standIn(method.getReturnType());
        }
        return method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, args) : null;
    }

    private void skipped(Object test) throws ReflectiveOperationException {
        var children = (java.util.Set<?>) call("TestDescriptor", test, "getChildren");
        if (children.isEmpty())
            report.skip(title(test));
        for (Object child : children)
            skipped(child);
    }

    /** A class or a parameterized method ends too, and is reported only if it went wrong itself. */
    private void finished(Object test, Object result) throws ReflectiveOperationException {
        String status = call("TestExecutionResult", result, "getStatus").toString();
        var cause = (Optional<?>) call("TestExecutionResult", result, "getThrowable");
        if (status.equals("FAILED"))
            report.fail(title(test), (Throwable) cause.get());
        else if (status.equals("ABORTED"))
            report.skip(title(test));
        else if ((Boolean) call("TestDescriptor", test, "isTest"))
            report.pass(title(test));
    }

    /** The legacy name of a method is like "adds(int, int)[2]", and that of a class is its own. */
    private static String title(Object test) throws ReflectiveOperationException {
        String name = (String) call("TestDescriptor", test, "getLegacyReportingName");
        if (!name.contains("("))
            return Report.title(name, null);
        Object parent = ((Optional<?>) call("TestDescriptor", test, "getParent")).get();
        return Report.title(title(parent).split("#")[0], name.replaceFirst("\\(.*\\)", ""));
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(PLATFORM + name);
    }

    /** Calls the public method of that name, in one of the platform's types, that fits `args`. */
    private static Object call(String type, Object receiver, String name, Object... args)
        throws ReflectiveOperationException {
        for (Method method : type(type).getMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == args.length;
            for (int i = 0; fits && i < args.length; i++)
                fits = method.getParameterTypes()[i].isInstance(args[i]);
            if (fits)
                return method.invoke(receiver, args);
        }
        throw new NoSuchMethodException(PLATFORM + type + "." + name);
    }
}
