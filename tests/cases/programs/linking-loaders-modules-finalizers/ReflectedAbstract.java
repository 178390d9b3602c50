public class ReflectedAbstract {
    public interface Job { void work(); }
    public static class Idle implements Job { public void work() {} }

    /** Defines ReflectedAbstract's classes afresh, with one text of one class file replaced by another as long. */
    static ClassLoader edited(String target, String from, String to) {
        return new ClassLoader("edited", null) {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                try (var in = ReflectedAbstract.class.getResourceAsStream(name + ".class")) {
                    if (in == null) throw new ClassNotFoundException(name);
                    String file = new String(in.readAllBytes(), "ISO-8859-1");
                    byte[] b = (name.equals(target) ? file.replace(from, to) : file).getBytes("ISO-8859-1");
                    return defineClass(name, b, 0, b.length);
                } catch (java.io.IOException e) {
                    throw new ClassNotFoundException(name);
                }
            }
        };
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = edited("ReflectedAbstract$Idle", "work", "rest");
        Object idle = loader.loadClass("ReflectedAbstract$Idle").getConstructor().newInstance();
        try {
            loader.loadClass("ReflectedAbstract$Job").getMethod("work").invoke(idle);
        } catch (Throwable t) {
            System.out.println(t.getClass().getName());
        }
    }
}
