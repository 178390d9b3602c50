import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;

/** Says of each class file in a bundle whether the VM can define it, and then link it. */
public class Judge extends ClassLoader {
    static Path folder;

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = Files.readAllBytes(folder.resolve(name + ".class"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (java.io.IOException | java.nio.file.InvalidPathException e) {
            throw new ClassNotFoundException(name);
        }
    }

    String judge(byte[] bytes) {
        String phase = "define";
        try {
            Class<?> defined = defineClass(null, bytes, 0, bytes.length);
            phase = "link";
            // Looking for a member links the class, but does not initialise it.
            MethodHandles.privateLookupIn(defined, MethodHandles.lookup())
                .findStaticGetter(defined, "absent field", int.class);
            return "accepted";
        } catch (NoSuchFieldException e) {
            return "accepted";
        } catch (IllegalAccessException e) {
            return describe(phase, e.getCause() == null ? e : e.getCause());
        } catch (LinkageError | SecurityException e) {
            return describe(phase, e);
        }
    }

    static String describe(String phase, Throwable error) {
        String message = String.valueOf(error.getMessage()).replaceAll("[^ -~]+", " ");
        return phase + " " + error.getClass().getSimpleName() + " " + message;
    }

    public static void main(String[] args) throws Exception {
        folder = Path.of(args[0]);
        StringBuilder verdicts = new StringBuilder();
        try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(args[1])))) {
            while (in.available() > 0) {
                verdicts.append(new Judge().judge(in.readNBytes(in.readInt()))).append('\n');
            }
        }
        System.out.print(verdicts);
    }
}
