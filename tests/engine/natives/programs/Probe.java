import java.util.Arrays;

/** Prints what a piece of code gives or throws, so that two machines can be compared. */
final class Probe {
    interface Value {
        Object get() throws Throwable;
    }

    interface Action {
        void run() throws Throwable;
    }

    static void show(String label, Value value) {
        try {
            System.out.println(label + " = " + Arrays.deepToString(new Object[] {value.get()}));
        } catch (Throwable thrown) {
            Throwable cause = thrown.getCause();
            System.out.println(label + " threw " + thrown.toString().replaceAll("@\\p{XDigit}+", "@")
                    + (cause == null ? "" : " from " + cause.getClass().getName()));
        }
    }

    static void run(String label, Action action) {
        show(label, () -> {
            action.run();
            return "done";
        });
    }

    static Object sorted(Object[] items) {
        return Arrays.stream(items).map(String::valueOf).sorted().toList();
    }
}
