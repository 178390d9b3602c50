import java.io.File;

public class Nesting {
  static File find(String name) {
    var home =
        System.getProperty("java.home");
    return new File(home, name);
  }

  static long mb(String name) {
    return find(name).length() >> 20;
  }

  public static void main(String[] args) {
    Jvm jvm = new Jvm(
        mb("lib/server/libjvm.so"));
    Jre jre =
        new Jre(jvm, mb("lib/modules"));
    Jdk jdk = new Jdk(
        jre, find("bin").list().length);
  }
}

record Jvm(long sizeMB) {}
record Jre(Jvm jvm, long libraryMB) {}
record Jdk(Jre jre, int tools) {}
