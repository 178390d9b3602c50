import java.util.ArrayList;
import java.util.List;

/** Two threads may add to an ArrayList at the same index. */
class SharedList {
  public static void main(String[] args) throws InterruptedException {
    List<Integer> list = new ArrayList<>();
    Threads.Task fill = () -> {
      for (int i = 0; i < 4; i++) list.add(i);
    };
    Threads.together(fill, fill);
    System.out.println(list.size() == 8 ? "all added" : "some lost");
  }
}
