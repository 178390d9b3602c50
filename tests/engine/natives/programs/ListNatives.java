import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;

/** Prints the class, name and descriptor of each native method of java.base. */
public class ListNatives {
    public static void main(String[] args) throws Exception {
        Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        for (Path file : Files.walk(root).toList()) {
            String path = root.relativize(file).toString();
            if (!path.endsWith(".class") || path.equals("module-info.class"))
                continue;
            String name = path.substring(0, path.length() - ".class".length());
            for (Method method : Class.forName(name.replace('/', '.'), false, null).getDeclaredMethods())
                if (Modifier.isNative(method.getModifiers()))
                    System.out.println(name + " " + method.getName() + " " + MethodType
                            .methodType(method.getReturnType(), method.getParameterTypes())
                            .toMethodDescriptorString());
        }
    }
}
