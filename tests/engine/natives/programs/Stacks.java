import java.lang.StackWalker.Option;
import java.util.*;
import java.util.stream.Collectors;

public class Stacks {
    static class Quiet extends RuntimeException {
        Quiet(boolean trace) {
            super("quiet", null, true, trace);
        }
    }

    static Object dive(int depth, Probe.Value value) throws Throwable {
        return depth == 0 ? value.get() : dive(depth - 1, value);
    }

    public static Object callerOf() {
        return StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    }

    public static Object walk() {
        return StackWalker.getInstance().walk(frames -> frames.map(Object::toString).toList());
    }

    public static void main(String[] args) {
        Probe.show("trace", () -> new Quiet(true).getStackTrace());
        Probe.show("no trace", () -> new Quiet(false).getStackTrace());
        Probe.show("cut", () -> dive(1500, () -> new Throwable().getStackTrace().length));
        Probe.show("library", () -> Optional.of(1).map(x -> new Error().getStackTrace()).get());
        Probe.show("native", () -> {
            try {
                System.arraycopy(args, 0, args, 0, 1);
                return null;
            } catch (IndexOutOfBoundsException thrown) {
                return thrown.getStackTrace();
            }
        });
        Probe.show("thread", () -> Thread.currentThread().getStackTrace()[1]);
        Probe.show("walk", Stacks::walk);
        Probe.show("reflected", () -> Stacks.class.getMethod("walk").invoke(null));
        Probe.show("caller", () -> Stacks.class.getMethod("callerOf").invoke(null));
        for (int depth : new int[] {0, 3, 4, 5, 100})
            Probe.show("batches", () -> dive(depth, () -> StackWalker.getInstance().walk(frames ->
                    frames.collect(Collectors.groupingBy(StackWalker.StackFrame::getMethodName,
                            TreeMap::new, Collectors.counting())))));
        Probe.show("details", () -> StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.map(frame -> List.of(frame.getDeclaringClass(),
                        frame.getMethodType(), frame.getByteCodeIndex(), frame.getLineNumber(),
                        frame.isNativeMethod())).toList()));
        Probe.show("nested", () -> StackWalker.getInstance()
                .walk(frames -> frames.map(frame -> walk() != null).toList()));
    }
}
