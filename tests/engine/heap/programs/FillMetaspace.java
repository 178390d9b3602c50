import java.util.*;

public class FillMetaspace extends ClassLoader {
    public static void main(String[] args) throws Exception {
        byte[] bytes = FillMetaspace.class.getResourceAsStream("FillMetaspace.class").readAllBytes();
        List<Class<?>> kept = new ArrayList<>();
        for (;;)
            kept.add(new FillMetaspace().defineClass(null, bytes, 0, bytes.length));
    }
}
