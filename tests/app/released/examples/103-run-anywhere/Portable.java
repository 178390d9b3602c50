import java.io.*;

public class Portable {
  public static void main(String[] args)
      throws IOException {
    DataInput file = open("Portable.class");
    String magic =
        Integer.toHexString(file.readInt());
    int format = file.readInt() & 0xFFFF;
    int largest = Integer.MAX_VALUE;
    int wrapped = largest + 1;
    String jdk =
        System.getProperty("java.version");
    System.out.println(
        wrapped + " on JDK " + jdk);
  }

  static DataInput open(String name) {
    return new DataInputStream(
        Portable.class
            .getResourceAsStream(name));
  }
}
