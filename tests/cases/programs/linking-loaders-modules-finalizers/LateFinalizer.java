import java.io.*;

/** Objects whose superclass's constructor was hot before any subclass had a finalizer. */
public class LateFinalizer {
    static volatile int finalized;

    static class Base {
        Base(boolean fails) { if (fails) throw new IllegalStateException(); }
    }
    static class Rescued extends Base {
        Rescued(boolean fails) { super(fails); }
        @Override protected void finalize() { finalized++; }
    }
    static class Saved implements Serializable {
        @Override protected void finalize() { finalized++; }
    }

    static void make() throws Exception {
        for (int i = 0; i < 30000; i++) new Base(false);
        var rescued = Class.forName("LateFinalizer$Rescued").getDeclaredConstructor(boolean.class);
        rescued.newInstance(false);
        try { rescued.newInstance(true); } catch (ReflectiveOperationException e) { System.out.println("threw"); }
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) { out.writeObject(new Saved()); }
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        make();
        for (int i = 0; i < 100 && finalized < 4; i++) { System.gc(); Thread.sleep(10); }
        System.out.println("finalized " + finalized);
    }
}
