import java.io.InputStream;
public class RepeatedError {
    public static class Gone {}
    public static class User implements Runnable, AutoCloseable {
        static void first() { new Gone(); }
        static void second() { new Gone(); }
        public void close() { second(); }
        public void run() {
            try { first(); } catch (NoClassDefFoundError e) { System.out.println("in " + e.getStackTrace()[0].getMethodName()); }
            try { second(); } catch (NoClassDefFoundError e) { System.out.println("in " + e.getStackTrace()[0].getMethodName()); }
            try (User u = this) { first(); } catch (Throwable t) { System.out.println(t); }
        }
    }
    public static void main(String[] args) throws Exception {
        ClassLoader loader = new ClassLoader(null) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!name.equals("RepeatedError$User")) throw new ClassNotFoundException(name);
                try (InputStream in = RepeatedError.class.getResourceAsStream(name + ".class")) {
                    byte[] b = in.readAllBytes();
                    return defineClass(name, b, 0, b.length);
                } catch (java.io.IOException e) { throw new ClassNotFoundException(name); }
            }
        };
        ((Runnable) loader.loadClass("RepeatedError$User").getConstructor().newInstance()).run();
    }
}
