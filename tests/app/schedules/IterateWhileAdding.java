import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A synchronized list still needs its lock held while it is iterated. */
class IterateWhileAdding {
  public static void main(String[] args) throws InterruptedException {
    List<String> names = Collections.synchronizedList(new ArrayList<>(List.of("a", "b", "c")));
    Threads.together(
        () -> {
          for (String name : names) name.length();
        },
        () -> names.add("d"));
    System.out.println(names);
  }
}
