import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Defines 10,000 empty classes: in one loader, or with an argument each in a loader that is dropped. */
public class Many extends ClassLoader {
    void defineEmpty(String name) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.write(new byte[] {-54, -2, -70, -66, 0, 0, 0, 52, 0, 5, 7, 0, 3, 7, 0, 4, 1});
        out.writeUTF(name);
        out.write(1);
        out.writeUTF("java/lang/Object");
        out.write(new byte[] {0, 33, 0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0});
        defineClass(name, bytes.toByteArray(), 0, bytes.size());
    }

    public static void main(String[] args) throws IOException {
        Many loader = new Many();
        try {
            for (int i = 0; i < 10000; i++) {
                (args.length > 0 ? new Many() : loader).defineEmpty("Class".concat(String.valueOf(i)));
            }
            System.out.println("all defined");
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        System.out.println(loader != null);
    }
}
