import java.util.*;

public class Launch {
    static class Inner {}

    public static void main(String[] args) {
        System.out.println(Arrays.asList(args));
        for (String key : List.of("colour", "empty", "sun.java.command", "java.class.path"))
            System.out.println(key + ": " + System.getProperty(key));
        for (Class<?> type : List.of(Launch.class, Inner.class, java.sql.Date.class, List.class))
            System.out.println(type.desiredAssertionStatus());
        Launch.class.getClassLoader().setPackageAssertionStatus("other", true);
        System.out.println(Inner.class.desiredAssertionStatus());
        System.out.println(Object.class.getModule().isOpen("java.util", Launch.class.getModule()));
    }
}

/** It reflects before anything has used a method handle. */
class ReflectsFirst {
    public static void main(String[] args) throws Exception {
        System.out.println(Integer.class.getField("SIZE").get(null));
    }
}

class WithoutMain {}

class FailingStart {
    static int value = 1 / Integer.parseInt("0");

    public static void main(String[] args) {}
}

class FailingHandler {
    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> List.of().get(0));
        throw new Error();
    }
}

class NotStatic {
    public void main(String[] args) {
        System.out.println("an instance");
    }
}

class NoArguments {
    static void main() {
        System.out.println("no arguments");
    }
}
