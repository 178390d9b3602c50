import java.io.File;

public class Nesting {
  static String find(String name) {
    String home = System.getProperty("java.home");
    return new File(home, name).exists() ? name : null;
  }

  public static void main(String[] args) {
    Jvm jvm = new Jvm(find("lib/server/libjvm.so"));
    Jre jre = new Jre(jvm, find("lib/modules"));
    Jdk jdk = new Jdk(jre, find("bin/javac"));
    System.out.println(System.getProperty("java.home"));
  }
}

record Jvm(String file) {}
record Jre(Jvm jvm, String library) {}
record Jdk(Jre jre, String compiler) {}
