/** What initialises a class, and what does not. */
public class Passive {
    static class Parent {
        static int value = 123;
        static { System.out.println("Parent is initialised"); }
    }

    static class Child extends Parent {
        static final String GREETING = "hello";
        static { System.out.println("Child is initialised"); }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new Child[2].length);
        System.out.println(Child.GREETING);
        System.out.println(Child.value);
        Passive.class.getClassLoader().loadClass("Passive$Child");
        System.out.println("after loadClass");
        Class.forName("Passive$Child");
    }
}
