import java.lang.invoke.*;

public class FindSpecial {
    interface Shape { void draw(); }
    static class Base { static void helper() {} }
    static class Child extends Base implements Shape {
        public void draw() {}
        static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
    }

    static void find(Class<?> owner, String name) {
        try {
            Child.lookup().findSpecial(owner, name, MethodType.methodType(void.class), Child.class);
            System.out.println(name + ": found");
        } catch (ReflectiveOperationException e) {
            System.out.println(name + ": " + e.getClass().getName());
        }
    }

    public static void main(String[] args) {
        find(Base.class, "helper");
        find(Shape.class, "draw");
    }
}
