import java.util.*;

public class Hoard {
  static List<byte[]> kept =
      new ArrayList<>();

  public static void main(String[] args) {
    while (true) {
      kept.add(new byte[512 << 10]);
    }
  }
}
