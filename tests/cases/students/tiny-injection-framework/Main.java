import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class Main {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Inject {
        Class<?> value();
    }
    interface Store {
        List<String> find(int count);
    }

    static class MemoryStore implements Store {
        public List<String> find(int count) { return Collections.nCopies(count, "row"); }
    }

    static class Service {
        @Inject(MemoryStore.class) private Store store;
        private Map<String, List<Integer>> unused;
    }

    public static void main(String[] args) throws Exception {
        Service service = (Service) Class.forName("Main$Service").getDeclaredConstructor().newInstance();
        for (Field field : Service.class.getDeclaredFields()) {
            System.out.println(field.toGenericString());
            if (!field.isAnnotationPresent(Inject.class)) continue;
            Object real = field.getAnnotation(Inject.class).value().getDeclaredConstructor().newInstance();
            field.setAccessible(true);
            field.set(service,
                    Proxy.newProxyInstance(Main.class.getClassLoader(), new Class<?>[] {field.getType()},
                            (proxy, method, values) -> {
                                System.out.println("calling " + method.getName() + Arrays.toString(values));
                                try {
                                    return method.invoke(real, values);
                                } catch (InvocationTargetException e) {
                                    throw e.getCause();
                                }
                            }));
        }
        System.out.println(service.store.find(2));
        try {
            service.store.find(-1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            String.class.getDeclaredField("value").setAccessible(true);
        } catch (RuntimeException e) {
            System.out.println(e.getClass());
        }
    }
}
