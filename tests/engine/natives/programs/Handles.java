import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

public class Handles {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static short counter;
    static Object shared;
    boolean flag;

    interface Greeter {
        default String greet() {
            return "hello";
        }
    }
    static class Polite implements Greeter {}
    static class Rude extends Polite {
        public String greet() {
            return "go away";
        }
    }
    static class Lazy {
        static int value = 5;
        static {
            System.out.println("Lazy starts");
        }
    }
    public static class Secret implements Supplier<String> {
        public String get() {
            return getClass().isHidden() + " " + getClass().getNestHost().getName();
        }
    }

    static MethodHandle find(Class<?> owner, String name, Class<?> result) throws Exception {
        return LOOKUP.findVirtual(owner, name, methodType(result));
    }

    public static void main(String[] args) throws Throwable {
        Probe.show("default", () -> find(Polite.class, "greet", String.class).invoke(new Rude()));
        Probe.show("revealed", () -> LOOKUP.revealDirect(find(Polite.class, "greet", String.class)));
        Probe.show("interface", () -> LOOKUP.revealDirect(find(Greeter.class, "greet", String.class)));
        Probe.show("object's", () -> find(List.class, "toString", String.class).invoke(List.of(1)));
        Probe.show("final", () -> LOOKUP.revealDirect(find(String.class, "length", int.class)));
        Probe.show("clone", () -> find(int[].class, "clone", Object.class).invoke(new int[] {4}));
        Probe.show("null", () -> find(Greeter.class, "greet", String.class).invoke((Greeter) null));
        Probe.show("missing", () -> find(String.class, "size", int.class));
        Probe.show("not static", () -> LOOKUP.findStatic(String.class, "length", methodType(int.class)));
        Probe.show("private", () -> find(ArrayList.class, "grow", Object[].class));
        Probe.show("no field", () -> LOOKUP.findGetter(Handles.class, "flag", int.class));
        Probe.show("static field", () -> LOOKUP.findGetter(Handles.class, "counter", short.class));
        Probe.show("exact", () -> (long) find(String.class, "length", int.class).invokeExact("a"));
        Probe.show("reflected", () -> MethodHandle.class.getMethod("invoke", Object[].class)
                .invoke(MethodHandles.zero(int.class), (Object) new Object[0]));
        Probe.show("unreflect", () -> LOOKUP.unreflect(Comparable.class.getMethods()[0]).invoke(1, 2));
        Probe.show("caller", () -> LOOKUP.findStatic(Class.class, "forName",
                methodType(Class.class, String.class)).invoke("Handles"));

        MethodHandle lazy = LOOKUP.findStaticGetter(Lazy.class, "value", int.class);
        Probe.show("lazy", () -> lazy.invoke());
        VarHandle shorts = LOOKUP.findStaticVarHandle(Handles.class, "counter", short.class);
        Probe.show("short", () -> List.of(shorts.getAndAdd((short) -5),
                shorts.compareAndSet((short) -5, (short) -6), counter));
        VarHandle objects = LOOKUP.findStaticVarHandle(Handles.class, "shared", Object.class);
        Probe.show("object", () -> objects.compareAndExchange(null, "x") + " " + shared);
        VarHandle flag = LOOKUP.findVarHandle(Handles.class, "flag", boolean.class);
        Probe.show("boolean", () -> flag.compareAndSet(new Handles(), false, true));

        MutableCallSite site = new MutableCallSite(MethodHandles.constant(int.class, 1));
        MethodHandle invoker = site.dynamicInvoker();
        int before = (int) invoker.invokeExact();
        site.setTarget(MethodHandles.constant(int.class, 2));
        Probe.show("site", () -> before + " " + (int) invoker.invokeExact());
        Probe.show("proxy", () -> MethodHandleProxies
                .asInterfaceInstance(IntSupplier.class, invoker).getAsInt());

        byte[] bytes = Handles.class.getResourceAsStream("Handles$Secret.class").readAllBytes();
        Class<?> hidden = LOOKUP.defineHiddenClass(bytes, true,
                MethodHandles.Lookup.ClassOption.NESTMATE).lookupClass();
        Probe.show("hidden", () -> ((Supplier<?>) hidden.getConstructor().newInstance()).get());
    }
}
