import java.io.File;
import java.lang.reflect.Method;
import java.util.List;

/** Opens a heap dump with VisualVM's reader, which is on the class path only when this runs. */
public class ReadDump {
    static final String PACKAGE = "org.graalvm.visualvm.lib.jfluid.heap.";

    static Object call(Object target, String type, String name, Object... arguments) throws Exception {
        for (Method method : Class.forName(PACKAGE + type).getMethods())
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length)
                return method.invoke(target, arguments);
        throw new NoSuchMethodException(name);
    }

    static String className(Object instance) throws Exception {
        return (String) call(call(instance, "Instance", "getJavaClass"), "JavaClass", "getName");
    }

    public static void main(String[] args) throws Exception {
        Object heap = call(null, "HeapFactory", "createHeap", new File(args[0]));
        Object type = call(heap, "Heap", "getJavaClassByName", args[1]);
        List<?> instances = (List<?>) call(type, "JavaClass", "getInstances");
        System.out.println(instances.size() > 1000 ? "many" : "few");
        Object each = instances.get(0);
        while (!(Boolean) call(each, "Instance", "isGCRoot")) {
            each = call(each, "Instance", "getNearestGCRootPointer");
            System.out.println("held by " + className(each));
        }
    }
}
