public class Passive {
  public static void main(String[] args)
      throws Exception {
    int value = Child.inherited;
    Child[] children = new Child[2];
    int limit = Limits.MOST;
    ClassLoader loader =
        Passive.class.getClassLoader();
    loader.loadClass("Child");
    Class.forName("Child");
  }
}

class Parent {
  static int inherited = 1;
  static { System.out.println("Parent"); }
}

class Child extends Parent {
  static { System.out.println("Child"); }
}

class Limits {
  static final int MOST = 99;
  static { System.out.println("Limits"); }
}
