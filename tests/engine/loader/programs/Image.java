import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The machine and the class library each read the JDK's image. */
public class Image {
    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"java.util.BitSet", "java.util.BitSe", "java.util.BitSet.class",
                                         "java.util.BitSet$", "java.BitSet", "BitSet", "java.util.位"}) {
            try {
                System.out.println(Class.forName(name).getDeclaredMethods().length);
            } catch (ClassNotFoundException e) {
                System.out.println("missing");
            }
        }
        try (InputStream in = Object.class.getResourceAsStream("Object.class")) {
            byte[] bytes = in.readAllBytes();
            System.out.println(Integer.toHexString(ByteBuffer.wrap(bytes).getInt()) + " " + Arrays.hashCode(bytes));
        }
    }
}
