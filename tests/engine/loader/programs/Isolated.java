import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** Defines the named classes itself, and leaves the rest to its parent. */
public class Isolated extends ClassLoader {
    private final Set<String> own;

    Isolated(String... own) {
        super("isolated", Isolated.class.getClassLoader());
        this.own = Set.of(own);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> known = findLoadedClass(name);
        return known != null ? known : own.contains(name) ? findClass(name) : super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
