import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;

/** Where JNI does more than its specification says, and libraries rely on it. */
public class Corners {
    interface Constants {
        int inherited = Integer.parseInt("3");
    }

    static class Parent implements Constants {
        static int same = 7;
        int other = 8;
    }

    static class Child extends Parent {
        int same = 9, inherited = 11;
        static int other = 10;
    }

    /** Its own loader loads the library, which goes when they do. */
    public static class Library {
        static {
            System.loadLibrary("corners");
        }

        static native Object findClass(String name);
        static native int field(Object object, String name, boolean isStatic);
        static native Object allocate(Class<?> type);
        static native Object moduleOf(Object type);
        static native void addInPlace(int[] input, int[] output, int mode);

        static void show(String what, Callable<Object> call) {
            try {
                System.out.println(what + ": " + call.call());
            } catch (Throwable thrown) {
                System.out.println(what + ": " + thrown.getClass().getName());
            }
        }

        public static void run() {
            for (String name : new String[] {"Ljava/lang/String;", "[Ljava/lang/String;", "L;", "I", "Lno/Such;", ""})
                show("FindClass " + name, () -> findClass(name));
            for (String name : new String[] {"same", "other", "inherited", "absent"}) {
                show("static " + name, () -> field(new Child(), name, true));
                show("instance " + name, () -> field(new Child(), name, false));
            }
            for (Class<?> type : new Class<?>[] {Class.class, int.class, int[].class, Runnable.class})
                show("AllocObject " + type, () -> allocate(type));
            for (Object type : new Object[] {null, "no class", int.class})
                show("GetModule " + type, () -> moduleOf(type));
            for (int mode = 0; mode < 3; mode++) {
                int[] array = {1, 0, 0};
                addInPlace(array, array, mode);
                show("critical, mode " + mode, () -> java.util.Arrays.toString(array));
            }
        }
    }

    static volatile boolean isUnloaded;

    public static void main(String[] args) throws Exception {
        URL[] path = {Corners.class.getProtectionDomain().getCodeSource().getLocation()};
        new URLClassLoader(path, null).loadClass("Corners$Library").getMethod("run").invoke(null);
        for (int i = 0; i < 500 && !isUnloaded; i++) {
            System.gc();
            Thread.sleep(10);
        }
        System.out.println("JNI_OnUnload found this class: " + isUnloaded);
    }
}
