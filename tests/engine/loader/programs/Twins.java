public class Twins {
    public static class Twin {}

    public static void main(String[] args) throws Exception {
        for (ClassLoader each = Twins.class.getClassLoader(); each != null; each = each.getParent()) {
            System.out.println(each.getName());
        }
        Object twin = new Isolated("Twins$Twin").loadClass("Twins$Twin").getConstructor().newInstance();
        System.out.println(twin.getClass().getName() + " " + (twin instanceof Twin));
        try {
            new Isolated("java.lang.Impostor") {
                { defineClass("java.lang.Impostor", new byte[0], 0, 0); }
            };
        } catch (SecurityException e) {
            System.out.println(e);
        }
    }
}
