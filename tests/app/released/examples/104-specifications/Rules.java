import java.util.*;

public class Rules {
  public static void main(String[] args) {
    boolean done = true;
    List<String> names = new ArrayList<>();
    names.add("Ada");
    String first = names.get(0);
    Object plain = new Object();
    System.out.println(first);
  }
}
