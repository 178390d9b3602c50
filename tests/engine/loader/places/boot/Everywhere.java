public class Everywhere {
    public static void main(String[] args) {
        ClassLoader loader = Everywhere.class.getClassLoader();
        System.out.println("boot " + (loader == null ? null : loader.getName()));
    }
}
