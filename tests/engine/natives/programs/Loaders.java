import java.nio.ByteBuffer;
import java.security.ProtectionDomain;

public class Loaders extends ClassLoader {
    public static class Guest implements Runnable {
        public void run() {
            throw new Error();
        }
    }

    Loaders() {
        super("mine", Loaders.class.getClassLoader());
    }

    static Class<?> define(byte[] bytes, int offset, int length) {
        return new Loaders().defineClass(null, bytes, offset, length);
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Loaders.class.getResourceAsStream("Loaders$Guest.class").readAllBytes();
        Probe.show("past the end", () -> define(bytes, 5, bytes.length));
        Probe.show("negative", () -> define(bytes, 0, -1));
        Probe.show("empty", () -> define(bytes, 0, 0));
        Probe.show("null", () -> define(null, 0, 0));
        Probe.show("direct", () -> new Loaders().defineClass(null,
                ByteBuffer.allocateDirect(bytes.length).put(bytes).flip(), (ProtectionDomain) null));
        Probe.show("outer", () -> define(bytes, 0, bytes.length).getDeclaringClass());
        Probe.show("host", () -> define(bytes, 0, bytes.length).getNestHost());
        Probe.show("signers", () -> {
            Loaders loader = new Loaders();
            Class<?> guest = loader.defineClass(null, bytes, 0, bytes.length);
            loader.setSigners(guest, new Object[] {"signer"});
            return new Object[] {guest.getSigners(), loader.findLoadedClass(guest.getName()),
                                 loader.findLoadedClass("Other")};
        });
        Probe.show("a trace keeps its classes", () -> {
            try {
                ((Runnable) define(bytes, 0, bytes.length).getConstructor().newInstance()).run();
                return null;
            } catch (Error thrown) {
                System.gc();
                return thrown.getStackTrace()[0];
            }
        });
        for (String start : new String[] {"UTF", "计算"}) {
            String built = new StringBuilder(start).append("-8").toString();
            System.out.println(built.intern() == built);
        }
    }
}
