import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class Classes {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.METHOD, ElementType.PARAMETER,
             ElementType.RECORD_COMPONENT})
    @interface Note {
        String text() default "none";
        long big() default 1L << 40;
        float part() default 0.5f;
        double ratio() default 1e-3;
        char[] letters() default {'a', '中'};
    }

    sealed interface Shape permits Dot, Box {}
    record Dot(@Note int x, List<@Note String> tags) implements Shape {}
    private static final class Box implements Shape, Serializable {
        static int made = 1;
        transient volatile long size;
    }
    protected abstract class Inner<T extends Comparable<T>> {
        @Note(text = "m") abstract <U> T pick(@Note U first, int... rest) throws IOException;
    }
    enum Colour { RED { }, GREEN }

    static void describe(Class<?> type) {
        String name = type.getName();
        Probe.show(name, () -> new Object[] {
            type.toGenericString(), type.getModifiers(), type.getSimpleName(),
            type.getCanonicalName(), type.getSuperclass(), type.getInterfaces(),
            type.getDeclaringClass(), type.getEnclosingClass(), type.getEnclosingMethod(),
            type.getNestHost(), type.getPermittedSubclasses(), type.getRecordComponents(),
            type.isAnonymousClass(), type.isRecord(), type.isEnum(), type.isInterface(),
            type.isArray(), type.isPrimitive(), type.getComponentType(), type.getModule().getName(),
            type.getPackageName(), type.getSigners(), type.desiredAssertionStatus()});
        Probe.show(name + " fields", () -> Probe.sorted(type.getDeclaredFields()));
        Probe.show(name + " methods", () -> Probe.sorted(type.getDeclaredMethods()));
        Probe.show(name + " constructors", () -> Probe.sorted(type.getDeclaredConstructors()));
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        Object anonymous = new Object() {};
        for (Class<?> type : List.of(int.class, void.class, int[][].class, Box[].class, Note.class,
                Shape.class, Dot.class, Box.class, Inner.class, Colour.RED.getClass(), Local.class,
                anonymous.getClass(), Runnable.class, Map.Entry[].class))
            describe(type);
        Probe.show("members", () -> Probe.sorted(Classes.class.getDeclaredClasses()));
        Probe.show("nest", () -> Probe.sorted(Dot.class.getNestMembers()));

        Method pick = Inner.class.getDeclaredMethods()[0];
        Note note = pick.getAnnotation(Note.class);
        Probe.show("generic", pick::toGenericString);
        Probe.show("note", () -> new Object[] {note.text(), note.big(), note.part(), note.ratio(),
                                               note.letters()});
        Probe.show("parameter notes", () -> pick.getParameterAnnotations()[0].length);
        Probe.show("parameters", () -> Dot.class.getDeclaredConstructors()[0].getParameters()[1]
                .getName());
        Probe.show("component", () -> Dot.class.getRecordComponents()[0].getAnnotations().length);
        Probe.show("type notes", () -> pick.getAnnotatedReturnType().getAnnotations().length);

        for (String name : List.of("", "int", "[I", "[V", "[", "[L;", "[Ljava.lang.String",
                "[[Ljava.lang.String;", "java/lang/String", "Ljava.lang.String;", "no.Such",
                "[Lno.Such;", "java.sql.Date", "a;b", "[".repeat(256) + "I"))
            Probe.show("forName " + name, () -> Class.forName(name));
        Probe.show("bootstrap", () -> Class.forName("Classes", false, null));
        Probe.show("assignable", () -> List.of(Object.class.isAssignableFrom(int.class),
                Object.class.isAssignableFrom(Runnable.class),
                Serializable[].class.isAssignableFrom(int[][].class)));
        Probe.show("serial", () -> ObjectStreamClass.lookup(Box.class).getSerialVersionUID());
        Probe.show("package", () -> String.class.getPackage() + " " + String.class.getPackage().isSealed());
        Probe.show("packages", () -> Arrays.asList(Package.getPackages()).contains(List.class.getPackage()));
        Probe.show("source", () -> Classes.class.getProtectionDomain().getCodeSource() != null);
        Probe.show("no source", () -> String.class.getProtectionDomain().getCodeSource());
        Probe.show("resource", () -> Object.class.getResource("Object.class"));
    }
}
